# %% [markdown]
r"""
# Glossary

In the code below, `c` is a `Confusion` and `s` a `Sweep`. scikit-learn's names are in `sklearn.metrics`
unless another module is given. To choose between the measures, see [which metric, when](which_metric.ipynb).

## The four counts

They are taught in [lesson 03](03_confusion_matrix.ipynb). A case is *flagged* when its score is at or above
the *threshold* (cut-off, 阈值). Together the counts make the *confusion matrix* (混淆矩阵).

Books often call the row totals P and N, the actual positives and negatives. In the formulas for F1 and AP, $P$ is precision instead.

| Count | The case is | Other names | Chinese | lessonlib | In `confusion_matrix` |
|:--|:--|:--|:--|:--|:--|
| True positive, TP | positive, flagged | hit | 真正例, 真阳性 | `c.tp` | `[1, 1]` |
| False positive, FP | negative, flagged | false alarm, type I error | 假正例, 假阳性 | `c.fp` | `[0, 1]` |
| False negative, FN | positive, not flagged | miss, type II error | 假反例, 假阴性 | `c.fn` | `[1, 0]` |
| True negative, TN | negative, not flagged | correct rejection | 真反例, 真阴性 | `c.tn` | `[0, 0]` |

## Measures at one threshold

### Accuracy · 准确率

$$\frac{TP + TN}{TP + FP + FN + TN}$$

The share of cases judged rightly. The rest is the **error rate** (错误率, misclassification rate). Some Chinese
texts use 精度 or 精确度 for accuracy and others for precision, so check the formula.

`c.accuracy`, `c.error_rate` · scikit-learn: `accuracy_score`, `zero_one_loss` · [Lesson 03](03_confusion_matrix.ipynb)

### Recall · 召回率, 查全率

$$\frac{TP}{TP + FN}$$

The share of positives that is flagged. In medicine, **sensitivity** (灵敏度, 敏感度); in statistics, power; also the true
positive rate (TPR) or hit rate (命中率). The rest is the **false negative rate** (FNR, miss rate, 假阴性率).

`c.recall`, `c.fnr` · scikit-learn: `recall_score` · [Lesson 03](03_confusion_matrix.ipynb)

### Precision · 精确率, 查准率, 精确度

$$\frac{TP}{TP + FP}$$

The share of flags that is right. In medicine, the **positive predictive value** (PPV, 阳性预测值). The rest is the
**false discovery rate**.

`c.precision` · scikit-learn: `precision_score` · [Lesson 03](03_confusion_matrix.ipynb)

### Specificity · 特异度

$$\frac{TN}{FP + TN}$$

The share of negatives that is left alone. Also the true negative rate, or selectivity.

`c.specificity` · scikit-learn: `recall_score(..., pos_label=0)` · [Lesson 03](03_confusion_matrix.ipynb)

### False positive rate (FPR) · 假正例率, 假阳性率, 伪阳率

$$\frac{FP}{FP + TN} = 1 - \text{specificity}$$

The share of negatives that is flagged. In retrieval, fall-out; in statistics, the type I error rate.

`c.fpr` · scikit-learn: the first array from `roc_curve` · [Lesson 03](03_confusion_matrix.ipynb)

### Negative predictive value (NPV) · 阴性预测值

$$\frac{TN}{TN + FN}$$

The share of unflagged cases that is negative. The rest is the **false omission rate**.

`c.npv` · scikit-learn: `precision_score(..., pos_label=0)` · [Lesson 03](03_confusion_matrix.ipynb)

### Prevalence · 正例比例, 患病率

$$\frac{TP + FN}{TP + FP + FN + TN}$$

The share of cases that is positive. Also the base rate, the class prior or, in medicine, the pre-test probability.

`c.prevalence`, and `c.at_prevalence(p)` to change it · NumPy: `y_true.mean()` ·
Lessons [04](04_f_scores.ipynb) and [06](06_pr_vs_roc_on_skewed_data.ipynb)

### Likelihood ratios · 似然比

$$\text{LR+} = \frac{\text{recall}}{\text{FPR}}$$

$$\text{LR−} = \frac{1 - \text{recall}}{\text{specificity}}$$

What a flag, or the lack of one, multiplies the odds of a positive by.

`c.lr_positive`, `c.lr_negative` · scikit-learn: `class_likelihood_ratios` · [Lesson 06](06_pr_vs_roc_on_skewed_data.ipynb)

### F1 and F-beta · F1 分数, F 度量

$$F_\beta = \frac{(1 + \beta^2)\,TP}{(1 + \beta^2)\,TP + \beta^2\,FN + FP}$$

With $\beta = 1$, the harmonic mean of precision and recall. In retrieval, the F-measure; in imaging, the Dice
coefficient. A larger $\beta$ favours recall.

`c.f1`, `c.fbeta(beta)` · scikit-learn: `f1_score`, `fbeta_score` · [Lesson 04](04_f_scores.ipynb)

### Balanced accuracy · 平衡准确率

$$\frac{\text{recall} + \text{specificity}}{2}$$

The accuracy within each class, averaged. Also macro recall.

`c.balanced_accuracy` · scikit-learn: `balanced_accuracy_score` · [Lesson 04](04_f_scores.ipynb)

### Matthews correlation coefficient (MCC) · 马修斯相关系数

$$\frac{TP \cdot TN - FP \cdot FN}{\sqrt{(TP + FP)(TP + FN)(TN + FP)(TN + FN)}}$$

The correlation between the true and the predicted labels. In statistics, the phi coefficient.

`c.mcc` · scikit-learn: `matthews_corrcoef` · [Lesson 04](04_f_scores.ipynb)

### Cohen's kappa · 卡帕系数

$$\frac{\text{accuracy} - \text{chance}}{1 - \text{chance}}$$

Chance is the accuracy of the same predictions, dealt out to the cases at random.

`c.kappa`, `MulticlassConfusion.kappa` · scikit-learn: `cohen_kappa_score` · [Lesson 13](13_judging_labels_and_judges.ipynb)

### Gain and lift · 增益, 提升度

Gain is recall, set against the share of cases flagged. Lift is precision divided by the prevalence.

`c.recall`, `c.precision / c.prevalence` · [Lesson 07](07_choosing_a_threshold.ipynb)

### Youden's J · 约登指数

$$\text{recall} - \text{FPR}$$

The height of a point above the ROC diagonal. Also informedness.

`c.youden` · scikit-learn: `balanced_accuracy_score(..., adjusted=True)` · [Lesson 07](07_choosing_a_threshold.ipynb)

### Macro, micro and weighted averages · 宏平均, 微平均, 加权平均

Ways to sum up several classes. Macro takes the mean of the classes' measures, weighted does so by class size, and
micro adds up the counts first.

`MulticlassConfusion.average("f1", "macro")` · scikit-learn: `average="macro"` · [Lesson 04](04_f_scores.ipynb)

## Measures over all thresholds

### ROC curve and AUC · 受试者工作特征曲线, 曲线下面积

$$\text{AUC} = \Pr(\text{positive} > \text{negative}) + \tfrac{1}{2}\Pr(\text{tie})$$

The curve is recall against FPR. Its area is the chance that a positive outscores a negative. Also AUROC; in medicine,
the c-statistic; in statistics, the Mann–Whitney U divided by the number of pairs. The Gini coefficient of credit
scoring is 2 AUC − 1. A **partial AUC** stops at a given FPR.

`s.auc`, `s.partial_auc(max_fpr)`, `multiclass_auc` · scikit-learn: `roc_curve`, `roc_auc_score` (whose `max_fpr`
rescales the partial area, where ours doesn't) · [Lesson 05](05_roc_construction.ipynb)

### PR curve and average precision (AP) · P-R 曲线, 平均精确率

$$\text{AP} = \sum_k (R_k - R_{k-1})\,P_k$$

The curve is precision against recall, and AP is the area under its steps. Also AUPRC or PR AUC, though those names are
sometimes given to trapezoids.

`s.average_precision` · scikit-learn: `precision_recall_curve`, `average_precision_score` ·
[Lesson 06](06_pr_vs_roc_on_skewed_data.ipynb)

### Break-even point · 平衡点

The precision when as many cases are flagged as are positive, so that it equals the recall. In retrieval, R-precision.

`s.break_even` · not in scikit-learn · [Lesson 06](06_pr_vs_roc_on_skewed_data.ipynb)

## Measures of probabilities

### Reliability diagram · 可靠性图, 校准曲线

The share of positives against the mean probability, bin by bin. Also a calibration curve. A model is **calibrated**
(校准) if the two agree.

`reliability_table(s)` · scikit-learn: `sklearn.calibration.calibration_curve` · [Lesson 08](08_calibration.ipynb)

### Calibration slope and calibration-in-the-large · 校准斜率, 整体校准

The slope is from a logistic regression of the outcome on the model's log-odds, and should be 1. Calibration-in-the-large is the intercept when that slope is held at 1, and should be 0.

`metric_interval(y, p, "slope")`, `"calibration_in_the_large"`, `"observed_expected"` · [Lesson 08](08_calibration.ipynb)

### Brier score · 布里尔分数

$$\frac{1}{n}\sum (p - y)^2$$

The mean squared error of the probabilities. Lower is better.

`brier_score(s)` · scikit-learn: `brier_score_loss` · [Lesson 08](08_calibration.ipynb)

### Log loss · 对数损失

$$-\frac{1}{n}\sum \big[\, y \ln p + (1 - y)\ln(1 - p) \,\big]$$

Also cross-entropy (交叉熵); in statistics, the mean negative log-likelihood. Lower is better.

`log_loss(s)` · scikit-learn: `log_loss` · Lessons [01](01_decision_boundaries.ipynb) and [08](08_calibration.ipynb)

### Net benefit · 净获益

$$\frac{TP}{n} - \frac{FP}{n} \cdot \frac{t}{1 - t}$$

What acting at a risk of $t$ or more gains for each case, in hits. Plotted against $t$, it is a **decision curve** (决策曲线).

`net_benefit(s, t)` · not in scikit-learn · [Lesson 08](08_calibration.ipynb)

## Other terms

| Term | Meaning | Chinese | Lesson |
|:--|:--|:--|:--|
| Decision boundary | Where a model's answer changes | 决策边界 | [01](01_decision_boundaries.ipynb) |
| Generalisation | Doing well on cases that the model has not seen | 泛化 | [01](01_decision_boundaries.ipynb) |
| Training set | The cases that a model is fitted to | 训练集 | [01](01_decision_boundaries.ipynb) |
| Validation set | Cases kept out of training, to choose a model or a threshold on | 验证集 | [01](01_decision_boundaries.ipynb) |
| Test set | Cases kept out of training and choosing, to report on | 测试集 | [01](01_decision_boundaries.ipynb) |
| Overfitting | Learning flukes of the training set | 过拟合 | [01](01_decision_boundaries.ipynb) |
| Underfitting | Being too stiff to learn the pattern | 欠拟合 | [01](01_decision_boundaries.ipynb) |
| Hyperparameter | A setting that you choose, and that the model doesn't learn | 超参数 | [01](01_decision_boundaries.ipynb) |
| Regularisation | A penalty on complexity, such as on large weights | 正则化 | [01](01_decision_boundaries.ipynb), [02](02_coefficients_are_not_importance.ipynb) |
| Collinearity | Features that nearly repeat each other | 共线性 | [02](02_coefficients_are_not_importance.ipynb) |
| Odds ratio | The factor by which one more unit of a feature multiplies the odds | 优势比, 比值比 | [02](02_coefficients_are_not_importance.ipynb) |
| Standardised weight | A coefficient times its feature's standard deviation | 标准化系数 | [02](02_coefficients_are_not_importance.ipynb) |
| Log-odds | ln(p / (1 − p)), also called the logit | 对数几率 | [02](02_coefficients_are_not_importance.ipynb) |
| Permutation importance | The score lost when a column is shuffled | 置换重要性 | [02](02_coefficients_are_not_importance.ipynb) |
| Drop-column importance | The score lost when the model is refitted without a column | 删列重要性 | [02](02_coefficients_are_not_importance.ipynb) |
| Baseline | What a rule that needs no model scores | 基线 | [03](03_confusion_matrix.ipynb) |
| Ground truth | The labels that are taken as true | 真实标签 | [03](03_confusion_matrix.ipynb) |
| Error analysis | Reading the worst mistakes, to see what they share | 错误分析 | [03](03_confusion_matrix.ipynb) |
| Multilabel | A task in which a case can have several labels at once | 多标签 | [04](04_f_scores.ipynb) |
| Discrimination | How well the scores rank positives above negatives | 区分度 | [05](05_roc_construction.ipynb) |
| Class imbalance | One class is much rarer than another; the data is imbalanced, or skewed | 类别不平衡 | [06](06_pr_vs_roc_on_skewed_data.ipynb) |
| Spectrum effect | A test's recall and specificity change with how severe the cases are | 疾病谱效应 | [06](06_pr_vs_roc_on_skewed_data.ipynb) |
| Fairness | Whether a model's decisions and mistakes fall alike on different groups | 公平性 | [07](07_choosing_a_threshold.ipynb) |
| Demographic parity | Each group has the same share flagged | 人口统计均等 | [07](07_choosing_a_threshold.ipynb) |
| Equal opportunity | In each group, those who deserve the good outcome get it equally often | 机会均等 | [07](07_choosing_a_threshold.ipynb) |
| Equalised odds | Each group has the same recall and the same FPR | 均等几率 | [07](07_choosing_a_threshold.ipynb) |
| Predictive parity | Each group has the same precision | 预测均等 | [07](07_choosing_a_threshold.ipynb) |
| Selective labels | The outcome is known only for the cases that a decision let through. In medicine, the bias that this causes is called verification bias | 选择性标签, 证实偏倚 | [07](07_choosing_a_threshold.ipynb) |
| SMOTE | Oversampling with new rows, each made between two neighbouring positives | 合成少数类过采样 | [08](08_calibration.ipynb) |
| Cross-validation | Holding out each part of the data in turn; the scores that it gives are *out-of-fold* | 交叉验证 | [11](11_splits_and_leaks.ipynb) |
| Confidence interval | A range from a method that catches the truth in, say, 95% of studies | 置信区间 | [09](09_uncertainty_and_comparing_models.ipynb) |
| Sampling error | The difference between a sample's result and the true value | 抽样误差 | [09](09_uncertainty_and_comparing_models.ipynb), [01](01_decision_boundaries.ipynb) |
| Standard error | How far a measure typically lands from its true value | 标准误 | [09](09_uncertainty_and_comparing_models.ipynb) |
| p-value | The chance of a gap at least this large, if there were really none | p 值 | [09](09_uncertainty_and_comparing_models.ipynb) |
| Bootstrap | Redrawing the cases with replacement, to see how a measure varies | 自助法 | [09](09_uncertainty_and_comparing_models.ipynb) |
| Coverage | The share of intervals that catch the truth; also, the share of cases that a model answers | 覆盖率 | [09](09_uncertainty_and_comparing_models.ipynb), [13](13_judging_labels_and_judges.ipynb) |
| Power | The chance that a study finds a difference that is really there | 把握度, 检验效能 | [09](09_uncertainty_and_comparing_models.ipynb) |
| Internal validation | Testing on held-out rows from the data that built the model | 内部验证 | [10](10_your_own_predictions.ipynb) |
| External validation | Testing on data from another place or time | 外部验证 | [10](10_your_own_predictions.ipynb) |
| STARD, TRIPOD | Checklists for reporting a diagnostic test, and a prediction model | 报告规范 | [10](10_your_own_predictions.ipynb) |
| Non-inferiority | Being worse than the model in use by no more than a stated margin | 非劣效 | [10](10_your_own_predictions.ipynb) |
| Data leakage | Anything that helps a model in the test, and won't be there in use | 数据泄漏 | [11](11_splits_and_leaks.ipynb) |
| Target leakage | A feature that is known only after the outcome | 目标泄漏 | [11](11_splits_and_leaks.ipynb) |
| Selection bias | The best of many choices scores too well on the rows that chose it | 选择偏差 | [07](07_choosing_a_threshold.ipynb), [11](11_splits_and_leaks.ipynb) |
| Winner's curse | Selection bias in choosing among models | 赢家诅咒 | [11](11_splits_and_leaks.ipynb) |
| Pipeline | The preparation of the features and the model, fitted as one | 流水线 | [11](11_splits_and_leaks.ipynb) |
| Fold | One of the parts that cross-validation holds out in turn | 折 | [11](11_splits_and_leaks.ipynb) |
| Oversampling | Repeating the rows of a rare class | 过采样 | [08](08_calibration.ipynb), [11](11_splits_and_leaks.ipynb) |
| Learning curve | A model's score against the number of training rows | 学习曲线 | [11](11_splits_and_leaks.ipynb) |
| Nested cross-validation | Cross-validation with the choice of model inside each fold | 嵌套交叉验证 | [11](11_splits_and_leaks.ipynb) |
| Cluster | Rows that belong together, such as one patient's | 整群 | [12](12_rows_that_are_not_a_simple_sample.ipynb) |
| Intraclass correlation (ICC) | How alike the rows of a cluster are | 组内相关系数 | [12](12_rows_that_are_not_a_simple_sample.ipynb) |
| Design effect | How many rows it takes to do the work of one independent row | 设计效应 | [12](12_rows_that_are_not_a_simple_sample.ipynb) |
| Effective sample size | The number of independent rows that would give the same standard error | 有效样本量 | [12](12_rows_that_are_not_a_simple_sample.ipynb) |
| Undersampling | Keeping only some rows of the common class; also downsampling | 欠采样 | [12](12_rows_that_are_not_a_simple_sample.ipynb), [08](08_calibration.ipynb) |
| Population weight | The number of cases that a sampled row stands for | 抽样权重 | [12](12_rows_that_are_not_a_simple_sample.ipynb) |
| Drift | A change in the data over time | 漂移 | [12](12_rows_that_are_not_a_simple_sample.ipynb) |
| Label shift | Drift in the prevalence alone | 标签偏移 | [12](12_rows_that_are_not_a_simple_sample.ipynb) |
| Covariate shift | Drift in the features, while their link to the label stays the same | 协变量偏移 | [12](12_rows_that_are_not_a_simple_sample.ipynb) |
| Concept drift | Drift in the link between the features and the label | 概念漂移 | [12](12_rows_that_are_not_a_simple_sample.ipynb) |
| Imputation | Filling in missing values, for example with the training rows' median | 缺失值填补 | [14](14_the_whole_job.ipynb) |
| Backtest | Testing each past period with a model that knew only the periods before it | 回测 | [14](14_the_whole_job.ipynb) |
| Percentile | The value that a given percentage of the results fall below | 百分位数 | [14](14_the_whole_job.ipynb) |
| Prediction interval | A range for one future result, and not for the mean of many | 预测区间 | [14](14_the_whole_job.ipynb) |
| LLM | A large language model | 大语言模型 | [13](13_judging_labels_and_judges.ipynb) |
| Abstention | A model's declining to answer; also refusal | 拒答, 弃权 | [13](13_judging_labels_and_judges.ipynb) |
| Label noise | Mistakes in the ground truth | 标签噪声 | [13](13_judging_labels_and_judges.ipynb) |
| McNemar's test | Compares two sets of labels, by the cases on which just one is right | 麦克尼马尔检验 | [13](13_judging_labels_and_judges.ipynb) |
| LLM-as-a-judge | A model that grades another model's answers | 评判模型 | [13](13_judging_labels_and_judges.ipynb) |
| Position bias, length bias | A judge's taste for an answer's place, or for its length | 位置偏差, 长度偏差 | [13](13_judging_labels_and_judges.ipynb) |
| Contamination | Test cases in a model's training data | 数据污染 | [13](13_judging_labels_and_judges.ipynb) |
"""
