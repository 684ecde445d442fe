#pragma once

#include "widgets/common/job.h"
#include "widgets/export/exporter.h"

#include <QDialog>

class QComboBox;
class QPlainTextEdit;
class QPushButton;
class QStackedWidget;

namespace asmheat {

class MessageBar;
class PictureView;
class PlainLabel;

/// Something in the window that can be exported.
struct Offer
{
    QString title;
    ExportSubject subject;
    /// For the file, without an extension.
    QString fileName;
};

/// Chooses what to export and how, beside a preview, and writes the file off the GUI thread.
class ExportDialog : public QDialog
{
    Q_OBJECT

public:
    /// None of the `inputs` is ever replaced.
    ExportDialog(std::vector<Offer> offers, ExportChoices choices, QString folder, QStringList inputs,
                 QWidget* parent = nullptr);

    /// Closes the dialog once it has succeeded.
    void saveTo(const QString& path);

Q_SIGNALS:
    void exported(const QString& path);

private:
    QLayout* makeChoices();
    const Offer& offer() const;
    void updatePreview();
    void showOutcome(QWidget* preview, const QString& status, const std::optional<Error>& error);
    void chooseFile();

    std::vector<Offer> m_offers;
    ExportChoices m_choices;
    QString m_folder;
    QStringList m_inputs;
    QComboBox* m_subject;
    QComboBox* m_format;
    QComboBox* m_theme;
    QComboBox* m_scale;
    PictureView* m_picture;
    QPlainTextEdit* m_text;
    QStackedWidget* m_previews;
    MessageBar* m_failure;
    PlainLabel* m_status;
    QPushButton* m_save;
    Job m_previewing;
    Job m_writing;
};

} // namespace asmheat
