#include "tests/support/registry.h"

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return asmheat::test::runTests(QCoreApplication::arguments());
}
