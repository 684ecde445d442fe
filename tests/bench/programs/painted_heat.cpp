#include "app/window/appearance.h"
#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "core/support/text.h"
#include "widgets/assembly/assembly_page.h"
#include "widgets/assembly/listing_view.h"

#include <QApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QTextStream>
#include <QTimerEvent>

namespace asmheat::bench {

namespace {

/// Ends the program once the listing has been painted, and prints the longest time that the window did not answer.
class Watcher : public QObject
{
public:
    explicit Watcher(ListingView& view)
        : m_view(view)
    {
        view.viewport()->installEventFilter(this);
        startTimer(1, Qt::PreciseTimer);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Paint && m_view.rowCount() > 0)
            QMetaObject::invokeMethod(this, &Watcher::finish, Qt::QueuedConnection);
        return false;
    }

protected:
    void timerEvent(QTimerEvent* /*event*/) override { notePause(); }

private:
    void notePause()
    {
        m_longestPause = std::max(m_longestPause, m_pause.isValid() ? m_pause.elapsed() : 0);
        m_pause.start();
    }

    void finish()
    {
        notePause();
        QTextStream(stdout) << m_longestPause << Qt::endl;
        std::_Exit(0);
    }

    ListingView& m_view;
    QElapsedTimer m_pause;
    qint64 m_longestPause = 0;
};

void run(const QString& log)
{
    setUpApplication();
    const QTemporaryDir folder;
    QSettings store(folder.filePath(u"settings.ini"_s), QSettings::IniFormat);
    QDir().rmdir(folder.path());
    MainWindow window(store);
    const Watcher watcher(window.workspace().assemblyPage().view());
    window.documents().open({log});
    window.showWhenLoaded();
    QApplication::exec();
}

} // namespace

} // namespace asmheat::bench

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    asmheat::bench::run(QApplication::arguments().value(1));
    return 1;
}
