#pragma once

#include "core/model/log.h"

#include <QSet>

namespace asmheat {

/// Tells the user's own code from the libraries, of which the user can change only the calls.
class UsersCode
{
public:
    UsersCode(const Log& log, const Benchmark& benchmark);

    /// It is in a package that the project has sources in or, without sources, shares the benchmark's first two package
    /// names.
    bool has(const Method& method) const;

private:
    /// The folders of all sources, as ends of their paths: `src/main/java/a/b`, `main/java/a/b`, and so on to `b`.
    const QSet<QString>* m_folders;
    /// Absent where the log does not name the benchmark's class.
    std::optional<QString> m_package;
};

} // namespace asmheat
