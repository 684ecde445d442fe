#include "app/window/desktop_style.h"
#include "tests/support/registry.h"

#include <QApplication>
#include <QThreadPool>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    asmheat::setUpApplication();
    const int status = asmheat::test::runTests(QCoreApplication::arguments());
    QThreadPool::globalInstance()->waitForDone();
    return status;
}
