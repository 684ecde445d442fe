#include "core/code/flow/value_flow.h"

#include "core/code/flow/known_values.h"
#include "core/support/scan.h"

#include <deque>
#include <set>

namespace asmheat {
namespace {

using Locations = std::set<Location>;

constexpr Location flagsLocation{Bank::Special, -1};

struct Accesses
{
    Locations reads;
    Locations writes;
    /// Java code keeps no register across a call.
    bool clearsRegisters = false;
};

bool readsFlags(const Semantics& semantics)
{
    static constexpr std::array<std::string_view, 6> readers{"set", "adc", "sbb", "sbc", "ccm", "cinc"};
    return (semantics.condition && semantics.operands.empty()) || semantics.isConditionalMove ||
           startsWithOneOf(semantics.name, readers);
}

void addStackSlot(Accesses& accesses, const Operand& operand, const Semantics& semantics)
{
    if (operand.kind != OperandKind::Memory || operand.index || operand.base.value_or(Register()).bank != Bank::Stack ||
        semantics.name == "lea")
        return;
    if (semantics.stores)
        accesses.writes.insert({.number = operand.value});
    if (!semantics.stores || !(semantics.name.contains("mov") || semantics.name.starts_with("st")))
        accesses.reads.insert({.number = operand.value});
}

Accesses accessesOf(const MachineCode& code, int index)
{
    const Operation& operation = code.operations[index];
    if (operation.isPadding || operation.isDoubtful || operation.control == Control::Halt)
        return {};
    const Semantics semantics = code.isa->semanticsOf(operation);
    const auto& operands = semantics.operands;
    const bool zeroes = (semantics.name.contains("xor") || semantics.name == "eor") && operands.size() > 1 &&
                        operands.back().text == operands[operands.size() - 2].text;
    Accesses accesses{.clearsRegisters = operation.control == Control::Call};
    const auto add = [](Locations& to, std::optional<Register> reg) {
        if (reg && (reg->bank == Bank::General || reg->bank == Bank::Vector))
            to.insert({reg->bank, reg->number});
    };
    for (const int number : indicesOf(operands)) {
        const Operand& operand = operands[number];
        if (number < semantics.writes)
            add(accesses.writes, operand.base);
        if (zeroes || (number < semantics.writes && !semantics.readsDestination))
            continue;
        add(accesses.reads, operand.base);
        add(accesses.reads, operand.index);
        addStackSlot(accesses, operand, semantics);
    }
    for (const Register& changed : code.isa->sideEffectsOf(operation, semantics).value_or(std::vector<Register>()))
        add(accesses.writes, changed);
    accesses.reads.merge(unnamedInputsOf(semantics));
    if (readsFlags(semantics))
        accesses.reads.insert(flagsLocation);
    if (!semantics.keepsFlags && operation.control == Control::Next && semantics.name != "cdq" &&
        semantics.name != "cqo")
        accesses.writes.insert(flagsLocation);
    return accesses;
}

class FlowWalk
{
public:
    enum class Way : std::uint8_t { Up, Down };

    FlowWalk(const MachineCode& code, Way way)
        : m_code(code)
        , m_way(way)
    {
    }

    std::vector<int> from(int start, const Locations& locations) &&
    {
        constexpr int mostSteps = 3000;
        goOn(start, locations);
        for (int steps = 0; !m_pending.empty() && steps < mostSteps; ++steps) {
            auto [index, live] = std::move(m_pending.front());
            m_pending.pop_front();
            const Accesses accesses = accessesOf(m_code, index);
            const Locations& wanted = m_way == Way::Down ? accesses.reads : accesses.writes;
            if (std::ranges::any_of(live, [&wanted](const Location& each) { return wanted.contains(each); }))
                m_found.insert(index);
            std::erase_if(live, [&accesses](const Location& each) {
                return accesses.writes.contains(each) || (accesses.clearsRegisters && each.bank);
            });
            goOn(index, live);
        }
        return m_found | std::ranges::to<std::vector>();
    }

private:
    void goOn(int index, const Locations& live)
    {
        const int block = m_code.graph.blockOfInstruction[index];
        const int next = index + (m_way == Way::Down ? 1 : -1);
        if (m_code.graph.blocks[block].instructions.contains(next)) {
            visit(next, live);
            return;
        }
        const FlowGraph& graph = m_code.graph;
        if (m_way == Way::Down) {
            for (const int to : graph.blocks[block].successors()) {
                if (isPrinted(graph.blocks[block], to))
                    visit(graph.blocks[to].instructions.begin, live);
            }
            return;
        }
        for (const int from :
             std::ranges::equal_range(graph.waysIn, block, {}, &std::pair<int, int>::first) | std::views::values) {
            if (isPrinted(graph.blocks[from], block))
                visit(graph.blocks[from].instructions.last(), live);
        }
    }

    /// What is not printed may change anything.
    bool isPrinted(const Block& from, int to) const
    {
        return to != from.resumesAt &&
               (to != from.next || to == from.taken || !m_code.compilation.gapBefore[from.instructions.end]);
    }

    void visit(int index, Locations live)
    {
        std::erase_if(live, [&](const Location& each) { return !m_seen.emplace(index, each).second; });
        if (!live.empty())
            m_pending.emplace_back(index, std::move(live));
    }

    const MachineCode& m_code;
    Way m_way;
    std::deque<std::pair<int, Locations>> m_pending;
    std::set<std::pair<int, Location>> m_seen;
    std::set<int> m_found;
};

} // namespace

ValueFlow valueFlowAt(const MachineCode& code, int instruction)
{
    if (code.compilation.isHexDump)
        return {};
    const Accesses own = accessesOf(code, instruction);
    return {FlowWalk(code, FlowWalk::Way::Up).from(instruction, own.reads),
            FlowWalk(code, FlowWalk::Way::Down).from(instruction, own.writes)};
}

std::set<Location> unnamedInputsOf(const Semantics& semantics)
{
    constexpr Location ax{Bank::General, 0};
    constexpr Location cx{Bank::General, 1};
    constexpr Location dx{Bank::General, 2};
    constexpr Location di{Bank::General, 7};
    const std::string_view name = semantics.name;
    if ((name == "idiv" || name == "div") && semantics.operands.size() == 1)
        return {ax, dx};
    if (name == "cdq" || name == "cqo" || name == "cdqe" || name.contains("cmpxchg") ||
        (name.ends_with("mul") && semantics.operands.size() == 1))
        return {ax};
    return name.starts_with("rep ") ? std::set{ax, cx, di} : std::set<Location>();
}

} // namespace asmheat
