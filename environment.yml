# The course from conda-forge. In this folder, with conda, mamba or micromamba:
#   conda env create -f environment.yml && conda activate lessonlib && lessonlib start
name: lessonlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - babel>=2.14
  - chardet>=7.2
  - ipython>=8.13
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.10
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2.2
  - pyarrow>=17
  - python-calamine>=0.4
  - requests>=2.33
  - scikit-learn>=1.6
  - scipy>=1.14
  - traitlets>=5.9
  # For `pytest notebooks`
  - nbval
  - pytest
  - pytest-xdist
  # lessonlib itself, from this folder, and JupyterLab's Chinese menus
  - pip
  - pip:
      - jupyterlab-language-pack-zh-cn>=4.2
      - --editable .
