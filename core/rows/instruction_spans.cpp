#include "core/rows/instruction_spans.h"

#include "core/code/flow/callee.h"
#include "core/support/scan.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/decision_text.h"
#include "core/wording/idiom_words.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

Style styleOf(TokenKind kind)
{
    if (kind == TokenKind::Register)
        return Style::Register;
    return kind == TokenKind::Number ? Style::Immediate : Style::Plain;
}

Spans targetSpans(const Listing& listing, int instruction)
{
    const Operation& operation = listing.code().operations[instruction];
    if (const auto target = listing.code().graph.jumpTarget(instruction))
        return {{Style::Label, listing.labelOf(*target)}};
    const QString name = calleeName(operation, parseComments(listing.compilation().instructions[instruction]));
    if (operation.targetText.empty())
        return name.isEmpty() ? Spans() : Spans{{Style::Muted, u" → "_s}, {Style::Symbol, name}};
    if (!name.isEmpty())
        return {{Style::Symbol, name}};
    if (!operation.target)
        return {{Style::Plain, toText(operation.targetText)}};
    if (operation.control == Control::Call)
        return {{Style::Immediate, hexText(*operation.target)}};
    return {{Style::Muted, listing.shortAddress(*operation.target) + u" (not in log)"_s}};
}

} // namespace

Spans codeSpans(const Listing& listing, int instruction, std::span<const std::string_view> differing)
{
    const Operation& operation = listing.code().operations[instruction];
    if (listing.compilation().isHexDump)
        return {{Style::Plain, toText(operation.operands)}};

    const auto differs = [differing](std::string_view part) {
        return std::ranges::any_of(differing, [part](std::string_view whole) {
            return whole.data() <= part.data() && part.data() < std::to_address(whole.end());
        });
    };
    const QString mnemonic = toText(operation.mnemonic).simplified();
    Spans spans{
        {operation.control == Control::Next ? Style::Mnemonic : Style::Jump, mnemonic, differs(operation.mnemonic)}};
    if (operation.operands.empty())
        return spans;
    spans.push_back(
        {Style::Plain, QString(std::max<qsizetype>(1, listing.mnemonicWidth() + 1 - mnemonic.size()), u' ')});
    std::string_view operands = operation.operands;
    operands.remove_suffix(operation.targetText.size());
    for (const Token& token : listing.code().isa->tokenize(operands))
        spans.push_back(
            {styleOf(token.kind), token.kind == TokenKind::Blank ? u" "_s : toText(token.text), differs(token.text)});
    if (operation.isJump() || operation.control == Control::Call) {
        for (const Span& span : targetSpans(listing, instruction))
            spans.push_back({span.style, span.text, !operation.targetText.empty() && differs(operation.targetText)});
    }
    return spans;
}

RowCell tagOf(const Listing& listing, int instruction)
{
    const IdiomLabels& labels = listing.idioms().of(instruction);
    // A reader takes the tag of a hot row for the cause of its samples.
    const auto& blames = listing.profiled().blames.all();
    if (const auto blame = blames.find(instruction);
        blame != blames.end() && blame->second.isSure() && blame->second.culprit != instruction &&
        HeatScale(listing.fork()).percent(listing.code().heatAt(instruction)) >= 1)
        return {{{Style::Plain,
                  u"after "_s + toText(listing.code().operations[blame->second.culprit].mnemonic).simplified()}}};
    if (labels.isEmpty())
        return {};
    const Idiom first = labels.all().front();
    const QString why = first == Idiom::UncommonTrap ? nameOfReason(listing.idioms().trapReasonAt(instruction),
                                                                    listing.fork().benchmark().setup.vmVersion)
                                                     : QString();
    return {.spans = {{Style::Plain, why.isEmpty() ? wordsOf(first).title.toString() : u"trap: "_s + why}},
            .isDoubtful = labels.isGuess(first)};
}

Spans callSpans(const Listing& listing, int instruction, const HeatFormat& format)
{
    if (listing.code().operations[instruction].control != Control::Call)
        return {};
    const InstructionRef call{&listing.profiled(), instruction};
    const CallTree& tree = callTreeOf(listing.fork());
    double heat = 0;
    bool isShared = tree.isMeasured;
    std::set<Method> callees;
    for (const int callee : tree.calleesOf(call)) {
        heat += tree.isRecursive(callee) ? 0 : tree.nodes[callee].total;
        isShared = isShared || tree.nodes[callee].callSites.size() > 1;
        callees.insert(tree.nodes[callee].method);
    }
    if (const auto own = tree.heatOfCalls.find(call); own != tree.heatOfCalls.end()) {
        heat = own->second;
        isShared = false;
    }
    QStringList parts;
    if (heat > 0)
        parts << format.amount(heat) + (callees.size() > 1 ? u" in the callees"_s : u" in the callee"_s) +
                     (isShared ? u", from all its calls"_s : QString());
    if (const auto decisions = call.profiled->decisionsAt(instruction);
        !decisions.empty() && !javaCalleeOf(call).isEmpty())
        parts << outcomeText(CallDecision::Outcome::Called, decisions.front());
    return parts.isEmpty() ? Spans() : Spans{{Style::Symbol, dotted(parts) + u"  "_s}};
}

std::vector<RegisterUse> registersOf(const Listing& listing, int instruction)
{
    const Operation& operation = listing.code().operations[instruction];
    const Semantics semantics = listing.code().semanticsAt(instruction);
    const Spans spans = codeSpans(listing, instruction);
    const std::vector<Token> tokens = listing.code().isa->tokenize(operation.operands);
    // The mnemonic and the blanks after it come before one span per token.
    constexpr int firstOperandSpan = 2;
    std::vector<RegisterUse> uses;
    for (int span = 0, column = 0; span < countOf(spans); column += countOf(spans[span++].text)) {
        if (spans[span].style != Style::Register)
            continue;
        const std::string_view text = tokens[span - firstOperandSpan].text;
        const bool isWritten =
            std::ranges::any_of(semantics.operands | std::views::take(semantics.writes),
                                [text](const Operand& operand) { return operand.text.data() == text.data(); });
        uses.push_back({listing.code().isa->registerNamed(text).value_or(Register()),
                        {column, column + countOf(text)},
                        isWritten});
    }
    return uses;
}

Spans javaSpans(const Listing& listing, int instruction)
{
    const Comments comments = parseComments(listing.compilation().instructions[instruction]);
    Spans spans;
    const auto add = [&spans](Style style, const QString& text) {
        if (!text.isEmpty())
            spans.push_back({style, spans.empty() ? text : u"  "_s + text});
    };
    const PrintedStack* stack = listing.inlining().printedAt(instruction);
    if (stack) {
        const Frame& frame = stack->frames.front();
        add(Style::Comment, briefMethod(frame.method) + (frame.line ? u":%1"_s.arg(*frame.line) : QString()));
    }
    add(Style::Muted, stack && stack->isFalse ? u"line unknown"_s : unescaped(comments.bytecode));
    // Calls show their relocation as the target's name, and these two say nothing.
    for (const std::string_view relocation : comments.relocations) {
        if (!relocation.contains("_call") && relocation != "no_reloc" && relocation != "other")
            add(Style::Muted, u'{' + unescaped(relocation) + u'}');
    }
    for (const std::string_view other : comments.others) {
        if (!other.starts_with("0x"))
            add(Style::Muted, unescaped(before(other, ": dispatches to")));
    }
    return spans;
}

} // namespace asmheat
