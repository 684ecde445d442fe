#include "core/profile/users_lines.h"

#include "core/profile/line_heat.h"

namespace asmheat {

namespace {

class CalleeFinder
{
public:
    explicit CalleeFinder(const Profile& profile)
        : m_profile(profile)
        , m_stacks(profile.attribution.stacks)
        , m_totals(profile.attribution.totalsOfStacks())
        , m_inner(m_totals.size())
    {
        for (const int stack : indicesOf(m_totals)) {
            if (const StackId outer = m_stacks.outer(stack); outer && m_totals[stack] > 0)
                m_inner[*outer].push_back(stack);
        }
    }

    /// The source shows what a line calls. So where that is one method of a library, which spends its time in one or
    /// two others, those say more.
    std::vector<UsersLine::Callee> mostlyIn(const SourceLine& line) const
    {
        constexpr double nearlyAll = 0.85;
        constexpr double most = 0.6;
        constexpr int deepest = 4;
        const std::vector<Group> called = groupsBelow(line.stacks);
        std::vector<Group> groups = called;
        for (int depth = 0; depth < deepest && !groups.empty() && groups.front().heat >= nearlyAll * line.heat &&
                            !entryOf(groups.front()).isUsers;
             ++depth) {
            if (entryOf(groups.front()).kind == CodeKind::Waiting)
                return heaviestOf(groups, line.heat);
            groups = groupsBelow(groups.front().stacks);
        }
        const bool splits = groups.size() > 1 && groups[0].heat < nearlyAll * line.heat &&
                            groups[0].heat + groups[1].heat >= most * line.heat;
        return heaviestOf(splits ? groups : called, line.heat);
    }

private:
    /// The stacks that end in one method.
    struct Group
    {
        /// Heaviest first.
        std::vector<int> stacks;
        double heat = 0;
    };

    const StackEntry& entryOf(const Group& group) const { return m_stacks.innermost(group.stacks.front()); }

    std::vector<Group> groupsBelow(std::vector<int> stacks) const
    {
        std::map<std::tuple<CodeKind, Method, ThreadState>, Group> groups;
        while (!stacks.empty()) {
            for (const int outer : std::exchange(stacks, {})) {
                for (const int stack : m_inner[outer]) {
                    const StackEntry& entry = m_stacks.innermost(stack);
                    // An overload of a library's method is that method still.
                    if (!entry.isUsers && m_profile.tree.nodeOfStack[stack] == m_profile.tree.nodeOfStack[outer]) {
                        stacks.push_back(stack);
                        continue;
                    }
                    Group& group = groups[{entry.kind, entry.method, entry.state}];
                    group.stacks.push_back(stack);
                    group.heat += m_totals[stack];
                }
            }
        }
        auto all = groups | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
        for (Group& group : all)
            std::ranges::stable_sort(group.stacks, std::greater(), [this](int stack) { return m_totals[stack]; });
        std::ranges::stable_sort(all, std::greater(), &Group::heat);
        return all;
    }

    std::vector<UsersLine::Callee> heaviestOf(const std::vector<Group>& groups, double ofLine) const
    {
        constexpr double leastShareOfLine = 0.15;
        std::vector<UsersLine::Callee> callees;
        for (const Group& group : groups | std::views::take(2)) {
            if (group.heat >= leastShareOfLine * ofLine && m_profile.percent(group.heat) >= 1)
                callees.push_back({m_profile.tree.nodeOfStack[group.stacks.front()], group.heat});
        }
        return callees;
    }

    const Profile& m_profile;
    const StackTable<StackEntry>& m_stacks;
    std::vector<double> m_totals;
    std::vector<std::vector<int>> m_inner;
};

} // namespace

std::vector<UsersLine> usersLinesOf(const Profile& profile)
{
    const CalleeFinder callees(profile);
    std::vector<UsersLine> lines;
    for (const SourceLines& file : linesOf(profile.attribution, &StackEntry::isUsers) | std::views::values) {
        for (const auto& [number, line] : file) {
            if (line.heat > 0)
                lines.push_back(
                    {{line.method, number},
                     line.heat,
                     line.isVague(),
                     profile.percent(line.heat) >= 1 ? callees.mostlyIn(line) : std::vector<UsersLine::Callee>()});
        }
    }
    std::ranges::stable_sort(lines, std::greater(), &UsersLine::heat);
    return lines;
}

std::optional<InstructionRef> instructionOfLine(const Attribution& attribution, const JavaLine& line)
{
    std::optional<InstructionRef> hottest;
    double most = 0;
    const auto consider = [&](const InstructionRef& instruction, double weight) {
        if (weight > most && std::ranges::any_of(instruction.frames(), [&line](const Frame& frame) {
                return frame.line == line.line && frame.method == line.method;
            })) {
            most = weight;
            hottest = instruction;
        }
    };
    for (const AttributedSample& sample : attribution.samples) {
        if (sample.instruction)
            consider(*sample.instruction, sample.instruction->heat());
    }
    for (const LinkedCall& call : attribution.calls)
        consider(call.site, call.weight.value_or(std::numeric_limits<double>::min()));
    return hottest;
}

} // namespace asmheat
