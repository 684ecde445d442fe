#pragma once

#include <QTest>

#include <source_location>

namespace asmheat::test {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char* file, TestFactory factory) noexcept;

/// Makes a test class runnable under the name of the file that calls this.
template<typename Test>
bool registerTest(std::source_location where = std::source_location::current()) noexcept
{
    return registerTest(where.file_name(), [] { return std::unique_ptr<QObject>(std::make_unique<Test>()); });
}

/// Runs the test that the first argument names, with the others as Qt Test's own, or else all of them.
int runTests(QStringList arguments);

} // namespace asmheat::test
