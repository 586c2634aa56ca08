"""The Chinese edition is made from the English one and the gettext catalogues."""
