#include "core/code/flow/value_flow.h"

#include "core/support/scan.h"

namespace asmheat {
namespace {

using Locations = std::set<Location>;
using Accesses = ValueTracer::Accesses;

bool readsFlags(const Semantics& semantics)
{
    static constexpr std::array<std::string_view, 6> readers{"set", "adc", "sbb", "sbc", "ccm", "cinc"};
    return (semantics.condition && semantics.operands.empty()) || semantics.isConditionalMove ||
           startsWithOneOf(semantics.name, readers);
}

Accesses accessesOf(const MachineCode& code, int index)
{
    const Operation& operation = code.operations[index];
    if (operation.isPadding || operation.isDoubtful || operation.control == Control::Halt)
        return {};
    const Semantics semantics = code.isa->semanticsOf(operation);
    Accesses accesses{.clearsRegisters = operation.control == Control::Call};
    const auto add = [](Locations& to, std::optional<Register> reg) {
        if (reg && (reg->bank == Bank::General || reg->bank == Bank::Vector))
            to.insert(Location::of(*reg));
    };
    for (const Operand& operand : semantics.written())
        add(accesses.writes, operand.base);
    for (const Operand& operand : inputsOf(semantics)) {
        add(accesses.reads, operand.base);
        add(accesses.reads, operand.index);
        const auto slot = stackSlotOf(operand);
        if (slot && semantics.stores && semantics.name != "lea")
            accesses.writes.insert(*slot);
        if (slot && readsMemory(semantics))
            accesses.reads.insert(*slot);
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

/// What is not printed may change anything.
bool isPrinted(const MachineCode& code, const Block& from, int to)
{
    return to != from.resumesAt &&
           (to != from.next || to == from.taken || !code.compilation.gapBefore[from.instructions.end]);
}

void visitNext(const MachineCode& code, int instruction, const auto& visit)
{
    if (!code.graph.endsBlock(instruction)) {
        visit(instruction + 1);
        return;
    }
    const Block& block = code.graph.blockAt(instruction);
    for (const int to : block.successors()) {
        if (isPrinted(code, block, to))
            visit(code.graph.blocks[to].instructions.begin);
    }
}

void visitPrevious(const MachineCode& code, int instruction, const auto& visit)
{
    const FlowGraph& graph = code.graph;
    if (!graph.startsBlock(instruction)) {
        visit(instruction - 1);
        return;
    }
    const int block = graph.blockOfInstruction[instruction];
    for (const int from : graph.blocksLeadingTo(block)) {
        if (isPrinted(code, graph.blocks[from], block))
            visit(graph.blocks[from].instructions.last());
    }
}

} // namespace

ValueFlow ValueTracer::flowAt(int instruction)
{
    if (m_code.compilation.isHexDump)
        return {};
    return {follow(instruction, Way::Up), follow(instruction, Way::Down)};
}

const Accesses& ValueTracer::accessesAt(int instruction)
{
    const auto [known, isNew] = m_decoded.try_emplace(instruction);
    if (isNew)
        known->second = accessesOf(m_code, instruction);
    return known->second;
}

std::vector<int> ValueTracer::follow(int start, Way way)
{
    constexpr int mostSteps = 3000;
    std::set<int> found;
    for (const Location& location : way == Way::Up ? accessesAt(start).reads : accessesAt(start).writes) {
        std::vector<bool> isReached(m_code.operations.size());
        std::vector<int> reached;
        const auto reach = [&](int instruction) {
            if (!isReached[instruction])
                reached.push_back(instruction);
            isReached[instruction] = true;
        };
        const auto goOn = [&](int from) {
            way == Way::Up ? visitPrevious(m_code, from, reach) : visitNext(m_code, from, reach);
        };
        goOn(start);
        for (int step = 0; step < std::min(countOf(reached), mostSteps); ++step) {
            const Accesses& accesses = accessesAt(reached[step]);
            if ((way == Way::Up ? accesses.writes : accesses.reads).contains(location))
                found.insert(reached[step]);
            if (!accesses.writes.contains(location) && !(accesses.clearsRegisters && location.bank))
                goOn(reached[step]);
        }
    }
    return {found.begin(), found.end()};
}

std::span<const Operand> inputsOf(const Semantics& semantics)
{
    const std::span<const Operand> operands = semantics.operands;
    const bool zeroes = (semantics.name.contains("xor") || semantics.name == "eor") && operands.size() > 1 &&
                        operands.back().text == operands[operands.size() - 2].text;
    return zeroes ? std::span<const Operand>() : operands.subspan(semantics.readsDestination ? 0 : semantics.writes);
}

bool readsMemory(const Semantics& semantics)
{
    return semantics.name != "lea" &&
           !(semantics.stores && (semantics.name.contains("mov") || semantics.name.starts_with("st")));
}

std::optional<Location> stackSlotOf(const Operand& operand)
{
    return operand.isOnStack() && !operand.index ? std::optional(Location{.number = operand.value}) : std::nullopt;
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
