# The course from conda-forge. In this folder, with conda, mamba or micromamba:
#   conda env create -f environment.yml && conda activate lessonlib && lessonlib start
name: lessonlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.21
  - babel>=2.14
  - chardet>=5.2,!=6.*,!=7.0.*,!=7.1.*
  - ipython>=7.34
  - ipywidgets>=7.7.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.10
  - mistune>=3.0
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2.2
  - pyarrow>=17
  - python-calamine>=0.4
  - scikit-learn>=1.6
  - scipy>=1.14
  - traitlets>=5.7.1
  # For `pytest notebooks`
  - nbval
  - pytest
  - pytest-xdist
  # lessonlib itself, from this folder, and JupyterLab's Chinese menus
  - pip
  - pip:
      - jupyterlab-language-pack-zh-cn>=4.2
      - --editable .
