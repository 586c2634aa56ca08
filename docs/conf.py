"""The site: `sphinx-build docs OUT`.

Add `-D html_baseurl=ADDRESS` to publish it, and each notebook will install the course from there.
"""

import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent / "_ext"), str(Path(__file__).parents[1])]

extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.mathjax",
    "sphinx.ext.napoleon",
    "sphinx-mathjax-offline",
    "sphinx_copybutton",
    "course_site",
]

nb_execution_mode = "off"
nb_merge_streams = True
myst_enable_extensions = ["amsmath", "dollarmath"]
myst_heading_anchors = 4
myst_dmath_double_inline = True  # JupyterLab takes $$ in the middle of a paragraph too
smartquotes_action = "D"  # quotes stay straight, so that a quoted option can be pasted

copybutton_prompt_text = r">>> |\.\.\. "
copybutton_prompt_is_regexp = True

default_role = "py:obj"
add_module_names = False
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "none"
napoleon_google_docstring = False
napoleon_custom_sections = [("Attributes", "params_style")]
napoleon_use_param = False
napoleon_use_rtype = False
toc_object_entries_show_parents = "hide"

html_theme = "sphinx_book_theme"
html_theme_options = {
    "article_header_end": ["language-switch", "theme-switcher", "search-button", "contents-button"],
    "footer_content_items": [],
    "home_page_in_toc": True,
    "max_navbar_depth": 1,
    "navbar_persistent": [],
    "pygments_dark_style": "github-dark-high-contrast",
    "pygments_light_style": "a11y-high-contrast-light",
    "show_toc_level": 2,
}
html_sidebars = {"**": ["navbar-logo.html", "sbt-sidebar-nav.html"]}
html_context = {"default_mode": "auto"}
templates_path = ["_templates"]
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_copy_source = False
html_domain_indices = False
html_use_index = False
