#include "widgets/record/record_dialog.h"

#include "core/record/host.h"
#include "widgets/common/plain_label.h"
#include "widgets/record/benchmark_form.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QProcess>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>

namespace asmheat {

using namespace Qt::StringLiterals;

RecordDialog::RecordDialog(const Recipe& like, QWidget* parent)
    : QDialog(parent)
    , m_tabs(new QTabWidget)
    , m_benchmarks(new BenchmarkForm(like.jar))
    , m_command(new QLineEdit(like.isProgram ? joinedCommand(like.command) : QString()))
    , m_folder(new QLineEdit(like.isProgram ? like.folder : QDir::currentPath()))
    , m_duration(new QSpinBox)
    , m_jdk(new QComboBox)
    , m_build(new QLineEdit)
    , m_record(new QPushButton(tr("&Record")))
{
    setWindowTitle(tr("Record"));
    m_tabs->addTab(m_benchmarks, tr("Be&nchmarks"));
    m_tabs->addTab(makeProgramForm(), tr("&Program"));
    m_tabs->setCurrentIndex(like.isProgram ? 1 : 0);
    m_jdk->setEditable(true);
    m_jdk->addItems(installedJdks());
    m_jdk->setCurrentIndex(-1);
    m_jdk->lineEdit()->setPlaceholderText(findJava({}, {}).value_or(tr("The folder of a JDK")));
    m_build->setPlaceholderText(tr("A command to run first, each time"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_record, QDialogButtonBox::AcceptRole);

    auto* form = new QFormLayout(this);
    form->addRow(m_tabs);
    form->addRow(tr("J&DK:"), m_jdk);
    form->addRow(tr("&Build:"), m_build);
    form->addRow(buttons);
    m_record->setDefault(true);
    resize(fontMetrics().horizontalAdvance(u'0') * 88, sizeHint().height());
    m_tabs->currentWidget()->findChild<QLineEdit*>()->setFocus();

    connect(m_tabs, &QTabWidget::currentChanged, this, &RecordDialog::followChoice);
    connect(m_benchmarks, &BenchmarkForm::changed, this, &RecordDialog::followChoice);
    connect(m_command, &QLineEdit::textChanged, this, &RecordDialog::followChoice);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    followChoice();
}

std::optional<Recipe> RecordDialog::recipe() const
{
    std::optional<Recipe> recipe;
    if (m_tabs->currentWidget() == m_benchmarks)
        recipe = m_benchmarks->recipe();
    else if (const QStringList command = QProcess::splitCommand(m_command->text()); !command.isEmpty())
        recipe = {.folder = QDir(m_folder->text()).absolutePath(),
                  .command = command,
                  .isProgram = true,
                  .duration = m_duration->value() > 0 ? std::optional<double>(m_duration->value()) : std::nullopt};
    if (recipe) {
        recipe->build = m_build->text().trimmed();
        recipe->java = m_jdk->currentText().trimmed();
    }
    return recipe;
}

QWidget* RecordDialog::makeProgramForm()
{
    constexpr int secondsOfDay = 24 * 60 * 60;
    m_command->setPlaceholderText(u"java -jar app.jar"_s);
    m_duration->setRange(0, secondsOfDay);
    m_duration->setSuffix(tr(" s"));
    m_duration->setSpecialValueText(tr("Until it ends or is stopped"));
    auto* remark = new PlainLabel(PlainLabel::Tone::Muted);
    remark->setWordWrap(true);
    remark->setText(
        tr("Any command that starts a JVM will do, such as java Main.java or mvn test. It gets no input here; "
           "to type into it, use asmheat record --program in a terminal."));

    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->addRow(tr("Co&mmand:"), m_command);
    addPathRow(*form, tr("&Folder:"), m_folder,
               [this] { return QFileDialog::getExistingDirectory(this, tr("Folder to Run In"), m_folder->text()); });
    form->addRow(tr("D&uration:"), m_duration);
    form->addRow(QString(), remark);
    return page;
}

void RecordDialog::followChoice()
{
    m_record->setEnabled(recipe().has_value());
    if (!m_build->isModified())
        m_build->setText(m_tabs->currentWidget() == m_benchmarks ? m_benchmarks->usualBuild() : QString());
}

} // namespace asmheat
