#include "widgets/record/benchmark_form.h"

#include "core/profile/source_places.h"
#include "core/record/host.h"
#include "core/support/text.h"
#include "widgets/common/plain_label.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QProcess>
#include <QPushButton>
#include <QRadioButton>

namespace asmheat {

BenchmarkForm::BenchmarkForm(const QString& jar)
    : m_jar(new QLineEdit(jar))
    , m_remark(new PlainLabel(PlainLabel::Tone::Muted))
    , m_all(new QCheckBox(tr("&All")))
    , m_benchmarks(new QListWidget)
    , m_parameters(new QLineEdit)
    , m_options(new QLineEdit)
{
    m_jar->setPlaceholderText(u"target/benchmarks.jar"_s);
    m_remark->setWordWrap(true);
    m_benchmarks->setAccessibleName(tr("Benchmarks"));

    m_parameters->setPlaceholderText(tr("The values of @Param, as in size=16,1024"));
    m_options->setPlaceholderText(tr("None: the benchmark's annotations decide"));
    m_options->setToolTip(tr("They win over @Fork, @Warmup and @Measurement.\n"
                             "-f counts forks, -wi warm-up iterations and -i measured ones;\n"
                             "-w and -r are their lengths in seconds."));
    const auto lengthButton = [this](const QString& title, const QString& options) {
        auto* button = new QRadioButton(title);
        connect(button, &QRadioButton::clicked, m_options, [this, options] { m_options->setText(options); });
        return button;
    };
    auto* quick = lengthButton(tr("&Quick: three forks, about twenty seconds for each benchmark"),
                               u"-f 3 -wi 4 -w 1 -i 4 -r 500ms"_s);
    auto* thorough =
        lengthButton(tr("&Thorough: five forks, about two minutes for each"), u"-f 5 -wi 5 -w 2 -i 5 -r 2"_s);
    quick->click();

    auto* tickLine = new QHBoxLayout;
    tickLine->addWidget(m_all, 0, Qt::AlignTop);
    tickLine->addWidget(m_remark, 1);

    auto* form = new QFormLayout(this);
    addPathRow(*form, tr("&Jar:"), m_jar, [this] {
        return QFileDialog::getOpenFileName(this, tr("Jar of Benchmarks"), m_jar->text(), tr("Jars (*.jar)"));
    });
    form->addRow(tr("Bench&marks:"), m_benchmarks);
    form->addRow(QString(), tickLine);
    form->addRow(tr("Param&eters:"), m_parameters);
    form->addRow(tr("Length:"), quick);
    form->addRow(QString(), thorough);
    form->addRow(tr("JMH &options:"), m_options);

    connect(m_jar, &QLineEdit::textChanged, this, &BenchmarkForm::listBenchmarks);
    connect(m_benchmarks, &QListWidget::itemChanged, this, &BenchmarkForm::followTicks);
    connect(m_all, &QCheckBox::clicked, this, [this](bool isOn) {
        for (const QSignalBlocker blocker(m_benchmarks); const int row : indicesOf(m_listed))
            m_benchmarks->item(row)->setCheckState(isOn ? Qt::Checked : Qt::Unchecked);
        followTicks();
    });
    listBenchmarks();
}

std::optional<Recipe> BenchmarkForm::recipe() const
{
    const auto ticked = tickedBenchmarks();
    if (ticked.empty())
        return std::nullopt;
    QStringList command{ticked.size() > 1 && ticked.size() == m_listed.size() ? u"."_s : patternFor(ticked)};
    for (const auto all = QProcess::splitCommand(m_parameters->text()); const QString& parameter : all) {
        if (!m_ownParameters.contains(parameter))
            command << u"-p"_s << parameter;
    }
    const QDir folder(projectFolder());
    return Recipe{.folder = folder.path(),
                  .jar = folder.relativeFilePath(QFileInfo(m_jar->text()).absoluteFilePath()),
                  .command = command + QProcess::splitCommand(m_options->text())};
}

QString BenchmarkForm::usualBuild() const
{
    return m_listed.empty() ? QString() : usualBuildIn(projectFolder());
}

void BenchmarkForm::listBenchmarks()
{
    const auto listed = benchmarksInJar(m_jar->text());
    m_listed = listed.value_or(std::vector<ListedBenchmark>());
    m_benchmarks->clear();
    for (const ListedBenchmark& benchmark : m_listed) {
        auto* item = new QListWidgetItem(printable(benchmark.name));
        item->setCheckState(m_listed.size() == 1 ? Qt::Checked : Qt::Unchecked);
        m_benchmarks->addItem(item);
    }
    m_all->setVisible(m_listed.size() > 1);
    if (listed)
        m_remark->setText(
            tr("Tick those to record. The file goes into %1.").arg(QDir(projectFolder()).filePath(u"asmheat-runs"_s)));
    else
        m_remark->setText(m_jar->text().isEmpty()
                              ? tr("Choose the jar that JMH's build made.")
                              : Error{.cause = listed.error().cause, .remedy = listed.error().remedy}.text());
    followTicks();
}

void BenchmarkForm::followTicks()
{
    const auto ticked = tickedBenchmarks();
    QMap<QString, QStringList> values;
    for (const ListedBenchmark& benchmark : ticked) {
        for (const auto [name, own] : benchmark.parameters.asKeyValueRange())
            (values[name] << own).removeDuplicates();
    }
    m_ownParameters.clear();
    for (const auto [name, own] : values.asKeyValueRange())
        m_ownParameters << name + u'=' + own.join(u',');
    if (!m_parameters->isModified())
        m_parameters->setText(joinedCommand(m_ownParameters));
    else // What the user has typed holds for all.
        m_ownParameters.clear();
    m_parameters->setEnabled(!values.isEmpty() || m_parameters->isModified());
    m_all->setChecked(ticked.size() == m_listed.size());
    Q_EMIT changed();
}

std::vector<ListedBenchmark> BenchmarkForm::tickedBenchmarks() const
{
    const auto isTicked = [this](int row) { return m_benchmarks->item(row)->checkState() == Qt::Checked; };
    return mapped(indicesWhere(m_listed, isTicked), [this](int row) { return m_listed[row]; });
}

QString BenchmarkForm::projectFolder() const
{
    const QString own = QFileInfo(m_jar->text()).absolutePath();
    const QString project = projectAround(own);
    return project.isEmpty() ? own : project;
}

void addPathRow(QFormLayout& form, const QString& title, QLineEdit* path, const std::function<QString()>& choose)
{
    auto* browse = new QPushButton(BenchmarkForm::tr("&Choose…"));
    browse->setAutoDefault(false);
    QObject::connect(browse, &QPushButton::clicked, path, [path, choose] {
        if (const QString chosen = choose(); !chosen.isEmpty())
            path->setText(chosen);
    });
    auto* line = new QHBoxLayout;
    line->addWidget(path, 1);
    line->addWidget(browse);
    auto* label = new QLabel(title);
    label->setBuddy(path);
    form.addRow(label, line);
}

} // namespace asmheat
