#pragma once

#include "core/profile/attribution/attribution.h"
#include "core/profile/users_code.h"

namespace asmheat {

/// Turns frames into the entries of attributed stacks.
class EntryMaker
{
public:
    explicit EntryMaker(const ForkRef& fork)
        : m_usersCode(*fork.log, fork.benchmark())
    {
    }

    /// For a method that JMH generated, it is of the benchmark method.
    StackEntry entryOf(const Method& method, std::optional<int> line = std::nullopt);
    /// The entries of each of the compilation's `Inlining::stacks`, outermost first, and last those of an instruction
    /// that has none. `compiled` is empty where the log does not name it.
    std::vector<std::vector<StackEntry>> entriesOf(const ProfiledCode& profiled, const Method& compiled, Tier tier);

private:
    std::vector<StackEntry> entriesOf(std::span<const Frame> frames, const ProfiledCode& profiled);

    UsersCode m_usersCode;
    QHash<Method, bool> m_isUsers;
    /// By simple name. The name of JMH's loop does not tell a nested or inherited method's class.
    std::map<QString, Method> m_benchmarkMethods;
};

/// Whether it only counts operations, asks whether to stop, or consumes a result.
bool isHarnessWork(const InstructionRef& instruction);

} // namespace asmheat
