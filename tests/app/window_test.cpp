#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/start/start_page.h"

#include <QAccessible>
#include <QApplication>

namespace asmheat::test {

namespace {

/// Notes the class of each widget that is shown.
class ShowWatcher : public QObject
{
public:
    ShowWatcher() { QApplication::instance()->installEventFilter(this); }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (const auto* widget = qobject_cast<QWidget*>(watched); widget != nullptr && event->type() == QEvent::Show)
            (widget->isWindow() ? windows : parts) << QString::fromLatin1(widget->metaObject()->className());
        return false;
    }

    QStringList windows;
    QStringList parts;
};

class WindowTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void noStrayWindowFlashesUp()
    {
        const ShowWatcher watcher;
        const TestWindow window;
        window.main().documents().open(examplePaths());
        window.settle();
        QCOMPARE(watcher.windows, QStringList{u"asmheat::MainWindow"_s});
    }

    void aLogThatLoadsAtOnceSkipsTheStartPage()
    {
        const TestWindow window;
        window.main().hide();
        const ShowWatcher watcher;
        window.main().documents().open({examplePaths().constFirst()});
        window.main().showWhenLoaded(std::chrono::minutes(1));
        QVERIFY(QTest::qWaitFor([&window] { return window.main().isVisible(); }));
        QVERIFY(!watcher.parts.contains(u"asmheat::StartPage"_s));
    }

    void whatTakesTheFocusHasAnAccessibleName()
    {
        const TestWindow window;
        window.main().documents().open(examplePaths());
        window.settle();
        QStringList nameless;
        for (const auto all = window.main().findChildren<QWidget*>(); QWidget * widget : all) {
            if (widget->window() == &window.main() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                widget->focusProxy() == nullptr &&
                QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                nameless << u"%1 in %2"_s.arg(QLatin1StringView(widget->metaObject()->className()),
                                              QLatin1StringView(widget->parent()->metaObject()->className()));
        }
        QCOMPARE(nameless.join(u", "), QString());
    }
};

const bool isWindowTestRegistered = registerTest<WindowTest>();

} // namespace

} // namespace asmheat::test

#include "window_test.moc"
