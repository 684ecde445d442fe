#include "tests/app/test_window.h"

#include "core/support/text.h"
#include "widgets/assembly/assembly_page.h"
#include "widgets/common/message_bar.h"
#include "widgets/tree/region_tree_view.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QMimeData>
#include <QTest>
#include <QThreadPool>

namespace asmheat::test {

TestWindow::TestWindow()
    : m_store(path(u"settings.ini"_s), QSettings::IniFormat)
{
    restart();
}

DialogAnswers::DialogAnswers(QMessageBox::StandardButton answer)
{
    m_timer.callOnTimeout(&m_timer, [this, answer] {
        QWidget* modal = QApplication::activeModalWidget();
        if (const auto* box = qobject_cast<QMessageBox*>(modal)) {
            ++m_count;
            box->button(answer)->click();
        } else if (QWidget* other = modal ? modal : QApplication::activePopupWidget()) {
            other->close();
        }
    });
    m_timer.start(5);
}

ListingView& TestWindow::listing() const
{
    return m_window->workspace().assemblyPage().view();
}

RegionTreeView& TestWindow::tree() const
{
    return child<RegionTreeView>();
}

void TestWindow::restart()
{
    const bool isFirst = !m_window;
    if (m_window)
        m_window->close();
    m_window.reset();
    m_session = std::make_unique<Session>();
    m_window = std::make_unique<MainWindow>(m_store, *m_session);
    if (isFirst)
        m_window->resize(1280, 720);
    m_window->show();
    m_window->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
}

QString TestWindow::write(const QString& name, const QByteArray& bytes) const
{
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal() << file.errorString();
    return file.fileName();
}

void TestWindow::open(const QByteArray& log, const QString& name)
{
    m_window->session().open({write(name, log)});
    settle();
}

void TestWindow::settle() const
{
    // A delivered result may start the next job.
    for (int quietRounds = 0; quietRounds < 4;) {
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
        const bool isBusy = m_window->session().isLoading() || QThreadPool::globalInstance()->activeThreadCount() > 0;
        quietRounds = isBusy ? 0 : quietRounds + 1;
    }
}

void TestWindow::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    // Without a window manager, nothing gives the focus back after a dialog.
    if (QApplication::activeWindow() == nullptr) {
        m_window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
    }
    QTest::keyClick(m_window->windowHandle(), key, modifiers);
    settle();
}

void TestWindow::type(const QString& text) const
{
    QTest::keyClicks(QApplication::focusWidget(), text);
    settle();
}

bool TestWindow::drop(const QMimeData& data, QPointF where) const
{
    const QPoint point(qRound(where.x() * m_window->width()), qRound(where.y() * m_window->height()));
    QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(m_window->windowHandle(), &enter);
    QDragMoveEvent move(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(m_window->windowHandle(), &move);
    if (!move.isAccepted())
        return false;
    QDropEvent release(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(m_window->windowHandle(), &release);
    settle();
    return release.isAccepted();
}

bool TestWindow::dropFiles(const QStringList& paths, QPointF where) const
{
    QList<QUrl> urls;
    for (const QString& each : paths)
        urls << QUrl::fromLocalFile(each);
    QMimeData data;
    data.setUrls(urls);
    return drop(data, where);
}

QModelIndex TestWindow::treeRow(const QString& title) const
{
    QModelIndex index = tree().model()->index(0, 0);
    while (index.isValid() && !index.data().toString().contains(title))
        index = tree().indexBelow(index);
    return index;
}

void TestWindow::clickTreeRow(const QString& title, Qt::KeyboardModifiers modifiers) const
{
    QVERIFY2(treeRow(title).isValid(), qPrintable(title));
    QTest::mouseClick(tree().viewport(), Qt::LeftButton, modifiers, tree().visualRect(treeRow(title)).center());
    settle();
}

QString TestWindow::failure() const
{
    return m_window->findChild<MessageBar*>(u"failures"_s)->message();
}

QString TestWindow::visibleText() const
{
    QStringList texts;
    const auto labels = m_window->findChildren<QLabel*>();
    for (const QLabel* label : labels) {
        if (label->isVisible())
            texts << label->text();
    }
    return texts.join(u'\n');
}

} // namespace asmheat::test
