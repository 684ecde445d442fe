#pragma once

#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "widgets/assembly/listing_view.h"

#include <QMessageBox>
#include <QSettings>
#include <QTemporaryDir>
#include <QTimer>

class QMimeData;

namespace asmheat {
class RegionTreeView;
}

namespace asmheat::test {

/// While it lives, each question gets that answer, and any other dialog or menu is closed.
class DialogAnswers
{
public:
    explicit DialogAnswers(QMessageBox::StandardButton answer);
    /// Of the questions.
    int count() const { return m_count; }

private:
    QTimer m_timer;
    int m_count = 0;
};

/// A real, active main window with a folder and settings of its own.
class TestWindow
{
public:
    TestWindow();

    MainWindow& main() const { return *m_window; }
    ListingView& listing() const;
    RegionTreeView& tree() const;
    template<typename Widget>
    Widget& child() const
    {
        return *m_window->findChild<Widget*>();
    }

    /// Closes the window, and opens another with what that one stored.
    void restart();
    QString path(const QString& name) const { return m_folder.filePath(name); }
    /// Returns its path.
    QString write(const QString& name, const QByteArray& bytes) const;
    void open(const QByteArray& log, const QString& name = QStringLiteral("test.log"));
    /// Waits until no work is running or waiting to be delivered.
    void settle() const;

    /// To whichever widget has the focus, through the shortcuts first.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void type(const QString& text) const;
    /// Drags the data into the window, and drops it at `where`, in fractions of the window's size.
    bool drop(const QMimeData& data, QPointF where = {0.5, 0.5}) const;
    bool dropFiles(const QStringList& paths, QPointF where = {0.5, 0.5}) const;
    /// The first visible row of the tree whose title contains the text.
    QModelIndex treeRow(const QString& title) const;
    void clickTreeRow(const QString& title, Qt::KeyboardModifiers modifiers = {}) const;

    int currentInstruction() const { return m_window->selection().cursor().current; }
    QString failure() const;
    /// The texts of all visible labels.
    QString visibleText() const;

private:
    QTemporaryDir m_folder;
    QSettings m_store;
    std::unique_ptr<Session> m_session;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace asmheat::test
