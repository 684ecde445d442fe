#include "widgets/export/export_dialog.h"

#include "core/output/export_file.h"
#include "core/support/text.h"
#include "widgets/common/message_bar.h"
#include "widgets/common/plain_label.h"
#include "widgets/export/picture_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QFormLayout>
#include <QGridLayout>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStackedWidget>

namespace asmheat {

ExportDialog::ExportDialog(std::vector<Offer> offers, ExportChoices choices, QString folder, QStringList inputs,
                           QWidget* parent)
    : QDialog(parent)
    , m_offers(std::move(offers))
    , m_choices(std::move(choices))
    , m_folder(std::move(folder))
    , m_inputs(std::move(inputs))
    , m_subject(new QComboBox)
    , m_format(new QComboBox)
    , m_theme(new QComboBox)
    , m_scale(new QComboBox)
    , m_picture(new PictureView)
    , m_text(new QPlainTextEdit)
    , m_previews(new QStackedWidget)
    , m_failure(new MessageBar(MessageBar::Kind::Failure))
    , m_status(new PlainLabel(PlainLabel::Tone::Muted))
    , m_save(new QPushButton(tr("&Save…")))
{
    setWindowTitle(tr("Export"));
    m_text->setReadOnly(true);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setFont(codeFont(-1));
    m_text->setAccessibleName(tr("Preview"));
    m_previews->addWidget(m_picture);
    m_previews->addWidget(m_text);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_save, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::chooseFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::rejected, this, [this] { m_writing.cancel(); });

    auto* layout = new QGridLayout(this);
    layout->setHorizontalSpacing(14);
    layout->addLayout(makeChoices(), 0, 0, 2, 1);
    layout->addWidget(m_failure, 0, 1, 1, 2);
    layout->addWidget(m_previews, 1, 1, 1, 2);
    layout->addWidget(m_status, 2, 1);
    layout->addWidget(buttons, 2, 2);
    m_save->setDefault(true);
    layout->setColumnStretch(1, 1);
    layout->setRowStretch(1, 1);
    resize(parent ? parent->size() * 0.92 : QSize(1100, 660));
    updatePreview();
}

void ExportDialog::saveTo(const QString& path)
{
    ExportChoices choices = m_choices;
    choices.format = formatOfExtension(QFileInfo(path).suffix()).value_or(choices.format);
    m_status->setText(tr("Writing…"));
    m_writing.start(
        [exporter = Exporter(offer().subject, choices), path, inputs = m_inputs](const Job::Handle& handle) {
            return exporter.bytes(handle.progress()).and_then([&](const QByteArray& bytes) {
                return writeExport(path, bytes, inputs);
            });
        },
        [this, path](const Result<void>& written) {
            m_status->clear();
            if (!written) {
                m_failure->setMessage(written.error().text());
                return;
            }
            Q_EMIT exported(path);
            accept();
        });
}

QLayout* ExportDialog::makeChoices()
{
    for (const Offer& each : m_offers)
        m_subject->addItem(each.title);
    m_format->addItems(
        {tr("PNG image"), tr("SVG image"), tr("HTML page"), tr("Plain text"), tr("Markdown"), tr("Assembly")});
    m_format->setCurrentIndex(std::to_underlying(m_choices.format));
    m_theme->addItem(tr("Automatic"), QString());
    m_theme->addItem(tr("Light"), defaultTheme(false).name);
    m_theme->addItem(tr("Dark"), defaultTheme(true).name);
    if (m_theme->findData(m_choices.theme) < 0)
        m_theme->addItem(m_choices.theme, m_choices.theme);
    m_theme->setCurrentIndex(m_theme->findData(m_choices.theme));
    m_theme->setToolTip(tr("Automatic is light in an image, and follows the reader in HTML"));
    m_scale->addItems({u"1 ×"_s, u"2 ×"_s, u"3 ×"_s});
    m_scale->setCurrentIndex(1);

    auto* form = new QFormLayout;
    form->setHorizontalSpacing(10);
    form->setVerticalSpacing(6);
    form->addRow(tr("&What:"), m_subject);
    form->addRow(tr("&Format:"), m_format);
    form->addRow(tr("&Theme:"), m_theme);
    form->addRow(tr("Sc&ale:"), m_scale);
    for (const QComboBox* box : {m_subject, m_format, m_theme, m_scale})
        connect(box, &QComboBox::currentIndexChanged, this, &ExportDialog::updatePreview);

    const auto addSwitch = [&](const QString& label, const QString& text, bool isOn,
                               const std::function<void(bool)>& set) {
        auto* box = new QCheckBox(text);
        box->setChecked(isOn);
        form->addRow(label, box);
        connect(box, &QCheckBox::toggled, this, set);
        connect(box, &QCheckBox::toggled, this, &ExportDialog::updatePreview);
    };
    RowOptions& rows = m_choices.rows;
    addSwitch(tr("Rows:"), tr("F&old"), rows.folds, [&rows](bool isOn) { rows.folds = isOn; });
    addSwitch({}, tr("All &comments"), rows.showsAllComments, [&rows](bool isOn) { rows.showsAllComments = isOn; });
    QString label = tr("Columns:");
    for (const ColumnGroup& group : columnGroups()) {
        const auto show = [&rows, &group](bool isOn) {
            if (isOn)
                rows.hiddenColumns.erase(&group);
            else
                rows.hiddenColumns.insert(&group);
        };
        if (!group.name.isEmpty())
            addSwitch(std::exchange(label, {}), group.label.toString(), !rows.hiddenColumns.contains(&group), show);
    }
    return form;
}

const Offer& ExportDialog::offer() const
{
    return m_offers[m_subject->currentIndex()];
}

void ExportDialog::updatePreview()
{
    const bool isWholeLog = std::holds_alternative<LogSubject>(offer().subject);
    m_format->setEnabled(!isWholeLog);
    if (isWholeLog)
        m_format->setCurrentIndex(std::to_underlying(Format::Html));
    m_choices.format = static_cast<Format>(m_format->currentIndex());
    m_choices.theme = m_theme->currentData().toString();
    m_choices.scale = m_scale->currentIndex() + 1;
    const bool isText = m_choices.format >= Format::Text;
    m_theme->setEnabled(!isText);
    const ExportSubject& subject = offer().subject;
    const bool hasRows = isWholeLog || std::holds_alternative<CodeSubject>(subject) ||
                         std::holds_alternative<ComparisonSubject>(subject);
    for (const auto all = findChildren<QCheckBox*>(); QCheckBox * box : all)
        box->setEnabled(hasRows);
    m_scale->setEnabled(m_choices.format == Format::Png);

    const Exporter exporter(offer().subject, m_choices);
    if (isText) {
        m_previewing.start([exporter](const Job::Handle& handle) { return exporter.bytes(handle.progress()); },
                           [this](const Result<QByteArray>& bytes) {
                               constexpr qsizetype mostPreviewed = 200'000;
                               const QByteArray text = bytes.value_or(QByteArray());
                               m_text->setPlainText(QString::fromUtf8(text.left(mostPreviewed)));
                               showOutcome(m_text, counted(text.count('\n'), u"line"),
                                           bytes ? std::nullopt : std::optional(bytes.error()));
                           });
        return;
    }
    m_previewing.start(
        [exporter](const Job::Handle& handle) { return exporter.preview(handle.progress()); },
        [this](const Result<Picture>& picture) {
            m_picture->setPicture(picture.value_or(Picture()));
            const double scale = m_choices.format == Format::Png ? m_choices.scale.value_or(1) : 1;
            const QSize size = (m_picture->picture().size * scale).toSize();
            if (m_choices.format == Format::Html)
                showOutcome(m_picture, tr("The page also has links, and folds that open."), std::nullopt);
            else if (picture)
                showOutcome(m_picture, tr("%1 × %2 pixels").arg(size.width()).arg(size.height()), std::nullopt);
            else
                showOutcome(m_picture, {}, picture.error());
        });
}

void ExportDialog::showOutcome(QWidget* preview, const QString& status, const std::optional<Error>& error)
{
    m_previews->setCurrentWidget(preview);
    m_status->setText(status);
    m_failure->setMessage(error ? error->text() : QString());
    m_save->setEnabled(!error);
}

void ExportDialog::chooseFile()
{
    const QString extension = extensions.at(m_format->currentIndex()).toString();
    QFileDialog dialog(this, tr("Export"), QDir(m_folder).filePath(offer().fileName + u'.' + extension),
                       u"%1 (*.%2)"_s.arg(m_format->currentText(), extension));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    if (dialog.exec() == QDialog::Accepted)
        saveTo(dialog.selectedFiles().constFirst());
}

} // namespace asmheat
