#pragma once

#include "widgets/export/export_dialog.h"

#include <QMenu>

namespace asmheat {

class MainWindow;

/// The Export menu: works out what the tab in front has to offer, and hands it to the dialog or the clipboard.
class ExportMenu : public QMenu
{
    Q_OBJECT

public:
    explicit ExportMenu(MainWindow& window);

private:
    /// The narrowest first.
    std::vector<Offer> offers() const;
    ExportChoices choices(Format format) const;
    void openDialog();
    void copyImage();
    void copyText(Format format);
    void report(const QString& text) const;

    MainWindow& m_window;
    Job m_job;
};

} // namespace asmheat
