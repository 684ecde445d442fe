#include "widgets/record/record_dialog.h"

#include "core/profile/source_places.h"
#include "core/record/benchmark_list.h"
#include "core/record/host.h"
#include "core/support/text.h"
#include "widgets/common/plain_label.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QProcess>
#include <QPushButton>
#include <QRadioButton>

namespace asmheat {

RecordDialog::RecordDialog(const QString& jar, QWidget* parent)
    : QDialog(parent)
    , m_jar(new QLineEdit(jar))
    , m_remark(new PlainLabel(PlainLabel::Tone::Muted))
    , m_benchmarks(new QListWidget)
    , m_jdk(new QComboBox)
    , m_build(new QLineEdit)
    , m_options(new QLineEdit)
    , m_record(new QPushButton(tr("&Record")))
{
    setWindowTitle(tr("Record"));
    m_jar->setPlaceholderText(u"target/benchmarks.jar"_s);
    m_remark->setWordWrap(true);
    m_benchmarks->setAccessibleName(tr("Benchmarks"));
    m_jdk->setEditable(true);
    m_jdk->addItems(installedJdks());
    m_jdk->setCurrentIndex(-1);
    m_jdk->lineEdit()->setPlaceholderText(findJava({}, {}).value_or(tr("The folder of a JDK")));
    m_build->setPlaceholderText(tr("A command to run first, each time"));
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

    auto* browse = new QPushButton(tr("&Choose…"));
    browse->setAutoDefault(false);
    auto* jarLine = new QHBoxLayout;
    jarLine->addWidget(m_jar, 1);
    jarLine->addWidget(browse);
    auto* jarLabel = new QLabel(tr("&Jar:"));
    jarLabel->setBuddy(m_jar);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_record, QDialogButtonBox::AcceptRole);

    auto* form = new QFormLayout(this);
    form->setHorizontalSpacing(12);
    form->setVerticalSpacing(8);
    form->addRow(jarLabel, jarLine);
    form->addRow(tr("Bench&marks:"), m_benchmarks);
    form->addRow(QString(), m_remark);
    form->addRow(tr("J&DK:"), m_jdk);
    form->addRow(tr("&Build:"), m_build);
    form->addRow(tr("Length:"), quick);
    form->addRow(QString(), thorough);
    form->addRow(tr("JMH &options:"), m_options);
    form->addRow(buttons);
    m_record->setDefault(true);
    resize(fontMetrics().horizontalAdvance(u'0') * 84, sizeHint().height());

    connect(browse, &QPushButton::clicked, this, &RecordDialog::chooseJar);
    connect(m_jar, &QLineEdit::textChanged, this, &RecordDialog::listBenchmarks);
    connect(m_benchmarks, &QListWidget::itemChanged, this,
            [this] { m_record->setEnabled(!tickedBenchmarks().isEmpty()); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    listBenchmarks();
}

Recipe RecordDialog::recipe() const
{
    const QDir folder(projectFolder());
    return {.folder = folder.path(),
            .build = m_build->text().trimmed(),
            .jar = folder.relativeFilePath(QFileInfo(m_jar->text()).absoluteFilePath()),
            .command = QStringList{patternFor(tickedBenchmarks())} + QProcess::splitCommand(m_options->text()),
            .java = m_jdk->currentText().trimmed()};
}

void RecordDialog::chooseJar()
{
    const QString path = QFileDialog::getOpenFileName(this, tr("Jar of Benchmarks"), m_jar->text(), tr("Jars (*.jar)"));
    if (!path.isEmpty())
        m_jar->setText(path);
}

void RecordDialog::listBenchmarks()
{
    const auto listed = benchmarksInJar(m_jar->text());
    m_benchmarks->clear();
    for (const ListedBenchmark& benchmark : listed.value_or(std::vector<ListedBenchmark>()))
        (new QListWidgetItem(benchmark.name, m_benchmarks))
            ->setCheckState(listed->size() == 1 ? Qt::Checked : Qt::Unchecked);
    m_record->setEnabled(!tickedBenchmarks().isEmpty());
    if (listed)
        m_remark->setText(
            tr("Tick those to record. The file goes into %1.").arg(QDir(projectFolder()).filePath(u"asmheat-runs"_s)));
    else
        m_remark->setText(m_jar->text().isEmpty()
                              ? tr("Choose the jar that JMH's build made.")
                              : Error{.cause = listed.error().cause, .remedy = listed.error().remedy}.text());
    if (!m_build->isModified())
        m_build->setText(listed ? usualBuildIn(projectFolder()) : QString());
}

QStringList RecordDialog::tickedBenchmarks() const
{
    QStringList names;
    for (int row = 0; row < m_benchmarks->count(); ++row) {
        if (m_benchmarks->item(row)->checkState() == Qt::Checked)
            names << m_benchmarks->item(row)->text();
    }
    return names;
}

QString RecordDialog::projectFolder() const
{
    const QString own = QFileInfo(m_jar->text()).absolutePath();
    const QString project = projectAround(own);
    return project.isEmpty() ? own : project;
}

} // namespace asmheat
