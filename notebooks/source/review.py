# %% [markdown]
"""
# Review

A lesson's exercises come just after the page that explains them, so you always know which method to use. At work you don't, and the lesson may be months behind you. The questions here are mixed, and they name their lesson only after you have answered.

There are three sorts: work out a number, read a figure, and find the flaw in a colleague's claim. Some claims have no flaw. You need only a calculator. Give a number as a fraction, such as 3/8, or to three significant figures.

Your first answer is the one that counts. If you can't answer, press **I don't know**, and you will see the working. At the end of a set, you are told which lessons to go back to. Allow about 15 minutes for a set of 10. It is worth doing one a few days after a lesson, and another a week later.

Choose **Run → Run All Cells** to begin. **New questions** draws another set, as often as you like. Save the notebook to keep your place. <!-- site: The button “New questions” brings another set. This page has 10 sets in each place, and then it starts them again. In JupyterLab they never run out. This browser remembers your place. -->

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or its `.whl` file.*
"""

# %%
from lessonlib.exercises import review

# %% [markdown]
"""
## Where should I start?

If you have met some of this before, try these eight questions. Each comes from one of the lessons that others build on. Start at the earliest lesson that you are sent back to. One right answer doesn't show that you know a whole lesson, so try a second set before you skip anything. The [map](00_start_here.ipynb) shows what the other lessons hold.
"""

# %%
review.draw(8, lessons=["01", "03", "05", "06", "07", "09", "11", "12"], seed="start")

# %% [markdown]
"""
## After part one

These are on the measures, from lessons 01 to 06.
"""

# %%
review.draw(10, lessons=["01", "02", "03", "04", "05", "06"], seed="part one")

# %% [markdown]
"""
## After part two

These are on the decisions, from lessons 07 to 09, mixed with lessons 03 and 06.
"""

# %%
review.draw(10, lessons=["03", "06", "07", "08", "09"], seed="part two")

# %% [markdown]
"""
## After part three

These are on the evidence, from lessons 11 to 13, mixed with lessons 07 and 09. They are good practice for [lesson 14](14_the_whole_job.ipynb).
"""

# %%
review.draw(10, lessons=["07", "09", "11", "12", "13"], seed="part three")

# %% [markdown]
"""
## The whole course

Here is one question from each lesson but 10 and 14, which are projects.

In JupyterLab, you can practise only the lessons that you have done. List them, as in `review.draw(5, lessons=["03", "05"])`. With no `seed`, you get new questions each time that you run the cell.
"""

# %%
review.draw(12, seed="the whole course")

# %% [markdown]
"""
**Next:** [Start here](00_start_here.ipynb) · [Glossary](glossary.ipynb) · [Which metric, when](which_metric.ipynb)
"""
