#include "core/code/flow/callee.h"
#include "core/code/idioms/instruction_window.h"
#include "core/profile/attribution/stages.h"
#include "core/support/text.h"

#include <set>

namespace asmheat {

namespace {

/// Says what a call instruction may lead to. HotSpot prints a method before its calls are linked, so their targets say
/// nothing, and Java's callees are found by name.
class CallTargets
{
public:
    /// A compiled method or a stub, under a number of the caller's choice. A stub's `code` may be null.
    void add(int number, const StackEntry& entry, const MachineCode* code)
    {
        const Method& method = entry.method;
        if (entry.kind == CodeKind::Method) {
            m_methods[method] = number;
            m_methodsBySimpleName[method.simpleName()].push_back(number);
        } else if (entry.kind == CodeKind::Stub) {
            if (method.isDispatchStub())
                (method.name().contains("itbl"_L1) ? m_itableStubs : m_vtableStubs).push_back(number);
            else if (!method.isEmpty())
                m_stubsBySimpleName[method.simpleName()].push_back(number);
            if (code)
                m_stubsByEnd[code->lastAddress()] = {number, code};
        }
    }

    struct Found
    {
        std::vector<int> numbers;
        /// Otherwise its name fits several methods, of which it can call only one.
        bool isKnown = true;
    };

    Found of(const InstructionRef& call, const InstructionWindow& window) const
    {
        const QString name = javaCalleeOf(call);
        if (name.isEmpty())
            return {stubsCalledBy(call.index, window)};
        std::vector<int> named = m_methodsBySimpleName.value(name);
        if (isVirtualCall(call)) {
            const bool isOfInterface = window.comments(call.index).bytecode.starts_with("invokeinterface");
            appendTo(named, isOfInterface ? m_itableStubs : m_vtableStubs);
            return {named};
        }
        const auto decisions = call.profiled->decisionsAt(call.index);
        std::vector<int> decided;
        for (const CallDecision* decision : decisions) {
            if (m_methods.contains(decision->callee))
                decided.push_back(m_methods[decision->callee]);
        }
        return decisions.empty() ? Found{named, named.size() == 1} : Found{decided};
    }

private:
    struct StubCode
    {
        int number = 0;
        const MachineCode* code = nullptr;
    };

    const StubCode* stubAt(std::optional<Address> address) const
    {
        const auto found = address ? m_stubsByEnd.lower_bound(*address) : m_stubsByEnd.end();
        return found != m_stubsByEnd.end() && found->second.code->addressOf(0) <= address ? &found->second : nullptr;
    }

    std::vector<int> stubsCalledBy(int call, const InstructionWindow& window) const
    {
        const StubCode* stub = stubAt(window.targetOfCall(call));
        if (stub == nullptr)
            return m_stubsBySimpleName.value(
                calleeName(window.operation(call), window.comments(call)).section(u"::"_s, -1));
        // `jbyte_arraycopy` goes on in `jbyte_disjoint_arraycopy` where the arrays do not overlap.
        std::set<int> all{stub->number};
        for (const Operation& each : stub->code->operations) {
            if (const StubCode* next = stubAt(each.isJump() ? each.target : std::nullopt))
                all.insert(next->number);
        }
        return all | std::ranges::to<std::vector>();
    }

    QHash<Method, int> m_methods;
    QHash<QString, std::vector<int>> m_methodsBySimpleName;
    QHash<QString, std::vector<int>> m_stubsBySimpleName;
    std::map<Address, StubCode> m_stubsByEnd;
    std::vector<int> m_itableStubs;
    std::vector<int> m_vtableStubs;
};

/// The samples that show that the call runs.
double heatAround(const InstructionRef& call)
{
    return std::max(call.heat(), call.code().heatOfBlockAt(call.index));
}

class CallerFinder
{
public:
    explicit CallerFinder(Attribution own)
        : m_own(std::move(own))
        , m_joined(m_own.stacks.size())
    {
        QHash<std::pair<int, Method>, int> numbers;
        for (const int stack : std::views::iota(0, m_own.stacks.size())) {
            const StackEntry& entry = m_own.stacks.innermost(stack);
            const StackId outer = m_own.stacks.outer(stack);
            const std::pair<int, Method> key(std::to_underlying(entry.kind), entry.method);
            if (!outer && !numbers.contains(key)) {
                numbers[key] = countOf(m_callees);
                m_callees.push_back({stack});
            }
            m_calleeOfStack.push_back(outer ? m_calleeOfStack[*outer] : numbers[key]);
        }
        for (const AttributedSample& sample : m_own.samples)
            note(sample);
    }

    Attribution run() &&
    {
        findSites();
        for (const int stack : indicesOf(m_joined))
            joined(stack);
        for (AttributedSample& sample : m_own.samples)
            sample.stack = joined(sample.stack);
        for (const Callee& callee : m_callees) {
            for (const Site& site : sitesThatRun(callee))
                m_own.calls.push_back({site.instruction, joined(site.stack), joined(callee.stack),
                                       decisionToCall(site.instruction, entryOf(callee).method)});
        }
        for (int& stack : m_own.code | std::views::values | std::views::join)
            stack = joined(stack);
        m_own.stacks = std::move(m_stacks);
        return std::move(m_own);
    }

private:
    struct Site
    {
        InstructionRef instruction;
        int stack = 0;
        /// Otherwise it may as well call another method of that name.
        bool isKnown = false;
    };

    /// What stacks begin with: a method in all its compilations, or a stub.
    struct Callee
    {
        int stack = 0;
        const MachineCode* code = nullptr;
        /// Its samples in code that the log does not print, and that may call anything.
        double unseen = 0;
        std::vector<Site> sites;
        bool isDecided = false;
        bool isBeingDecided = false;
        bool closesCircle = false;
        StackId caller;
    };

    const StackEntry& entryOf(const Callee& callee) const { return m_own.stacks.innermost(callee.stack); }

    void note(const AttributedSample& sample)
    {
        Callee& callee = m_callees[m_calleeOfStack[sample.stack]];
        m_whole += sample.weight;
        if (sample.instruction && !callee.code)
            callee.code = &sample.instruction->code();
        const bool isRounding = callee.code != nullptr && m_own.stacks.innermost(sample.stack).kind == CodeKind::Method;
        if (!sample.instruction && !isRounding && isCompiled(sample.tier) && sample.tier != Tier::NativeWrapper) {
            callee.unseen += sample.weight;
            (entryOf(callee).method.isOfPlatform() ? m_unseenInPlatform : m_unseenElsewhere) += sample.weight;
        }
    }

    void findSites()
    {
        CallTargets targets;
        for (const int number : indicesOf(m_callees))
            targets.add(number, entryOf(m_callees[number]), m_callees[number].code);
        for (const auto& [profiled, stacks] : m_own.code) {
            const InstructionWindow window(profiled->code);
            for (const int index : indicesOf(stacks)) {
                if (window.operation(index).control != Control::Call)
                    continue;
                const InstructionRef call{profiled, index};
                const auto [callees, isKnown] = targets.of(call, window);
                for (const int callee : callees)
                    m_callees[callee].sites.push_back({call, stacks[index], isKnown});
            }
        }
    }

    /// Those with samples around them. A call of a slow method gets none or few, but the JVM has counted it.
    std::vector<Site> sitesThatRun(const Callee& callee) const
    {
        constexpr double tellingShare = 0.001;
        static constexpr std::int64_t often = 100;
        std::vector<Site> sites = filtered(callee.sites, &Site::isKnown);
        double most = 0;
        for (const Site& site : sites)
            most = std::max(most, heatAround(site.instruction));
        std::erase_if(sites, [&](const Site& site) {
            if (m_whole == 0 || heatAround(site.instruction) > 0)
                return false;
            const auto decisions = site.instruction.profiled->decisionsAt(site.instruction.index);
            return most > 0
                       ? most >= tellingShare * m_whole
                       : std::ranges::none_of(decisions, [](const CallDecision* each) { return each->count >= often; });
        });
        std::ranges::sort(sites, {}, [](const Site& site) { return site.instruction.address(); });
        return sites;
    }

    /// The platform's code calls nothing else by name, so it can reach other code only through a virtual call.
    bool mayUnseenCodeCall(const Callee& callee) const
    {
        // Below this are the stray samples of JMH's own threads.
        constexpr double leastShare = 0.005;
        const Method& method = entryOf(callee).method;
        const bool isInReachOfPlatform = method.isOfPlatform() || !method.isJava() ||
                                         std::ranges::any_of(callee.sites, isVirtualCall, &Site::instruction);
        return m_unseenElsewhere + (isInReachOfPlatform ? m_unseenInPlatform : 0) - callee.unseen >
               leastShare * m_whole;
    }

    /// Outermost first, with the lines that all its calls agree on. Empty unless they are all in one method.
    std::vector<StackEntry> onlyCallerOf(int number) const
    {
        const Callee& callee = m_callees[number];
        std::vector<StackEntry> caller;
        if (sitesThatRun(callee).empty() || mayUnseenCodeCall(callee))
            return {};
        for (const Site& site : callee.sites) {
            if (m_calleeOfStack[site.stack] == number) // A method that calls itself is not its own caller.
                continue;
            const std::vector<StackEntry> entries =
                m_own.stacks.entriesOf(site.stack) | std::views::reverse | std::ranges::to<std::vector>();
            if (caller.empty())
                caller = entries;
            if (!std::ranges::equal(entries, caller, {}, &StackEntry::method, &StackEntry::method))
                return {};
            for (auto [agreed, entry] : std::views::zip(caller, entries))
                agreed.line = agreed.line == entry.line ? entry.line : std::nullopt;
        }
        return caller;
    }

    /// The one at which a circle of calls closes stays without, as does one that lies too deep.
    StackId callerOf(int number, int depth)
    {
        constexpr int deepestCall = 128;
        Callee& callee = m_callees[number];
        callee.closesCircle = callee.closesCircle || callee.isBeingDecided;
        if (std::exchange(callee.isDecided, true) || depth >= deepestCall)
            return callee.caller;
        const std::vector<StackEntry> entries = onlyCallerOf(number);
        if (entries.empty())
            return std::nullopt;
        const auto other =
            std::ranges::find_if(callee.sites, [&](const Site& site) { return m_calleeOfStack[site.stack] != number; });
        callee.isBeingDecided = true;
        StackId stack = callerOf(m_calleeOfStack[other->stack], depth + 1);
        callee.isBeingDecided = false;
        if (callee.closesCircle)
            return std::nullopt;
        for (const StackEntry& entry : entries)
            stack = m_stacks.extended(stack, &entry == &entries.front() ? calledFrom(stack, entry) : entry);
        return callee.caller = stack;
    }

    static StackEntry calledFrom(StackId caller, StackEntry entry)
    {
        entry.call = caller ? std::optional(CallDecision::Outcome::Called) : std::nullopt;
        return entry;
    }

    int joined(int stack)
    {
        if (!m_joined[stack]) {
            const StackId outer = m_own.stacks.outer(stack);
            const StackId around = outer ? joined(*outer) : callerOf(m_calleeOfStack[stack], 0);
            const StackEntry& entry = m_own.stacks.innermost(stack);
            m_joined[stack] = m_stacks.extended(around, outer ? entry : calledFrom(around, entry));
        }
        return *m_joined[stack];
    }

    Attribution m_own;
    std::vector<Callee> m_callees;
    std::vector<int> m_calleeOfStack;
    double m_whole = 0;
    double m_unseenInPlatform = 0;
    double m_unseenElsewhere = 0;
    StackTable<StackEntry> m_stacks;
    /// For each stack of `m_own`, that of `m_stacks`.
    std::vector<StackId> m_joined;
};

} // namespace

Attribution withCallers(Attribution own)
{
    return CallerFinder(std::move(own)).run();
}

} // namespace asmheat
