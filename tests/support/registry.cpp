#include "tests/support/registry.h"

#include <QFileInfo>

#include <map>

namespace asmheat::test {

namespace {

std::map<QString, TestFactory>& tests()
{
    static std::map<QString, TestFactory> registered;
    return registered;
}

} // namespace

bool registerTest(const char* file, TestFactory factory) noexcept
{
    return tests().emplace(QFileInfo(QString::fromUtf8(file)).baseName(), factory).second;
}

int runTests(QStringList arguments)
{
    if (qEnvironmentVariableIsEmpty("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");
    if (const auto named = tests().find(arguments.value(1)); named != tests().end()) {
        arguments.removeAt(1);
        return QTest::qExec(named->second().get(), arguments);
    }
    int failures = 0;
    for (const auto& [name, factory] : tests())
        failures += QTest::qExec(factory().get(), arguments);
    return failures == 0 ? 0 : 1;
}

} // namespace asmheat::test
