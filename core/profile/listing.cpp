#include "core/profile/listing.h"

#include "core/code/flow/callee.h"
#include "core/read/jmh/comments.h"
#include "core/support/scan.h"
#include "core/support/text.h"
#include "core/wording/names.h"

#include <bit>
#include <mutex>

namespace asmheat {

namespace {

constexpr int bitsPerDigit = 4;

int digitsToTell(Address one, Address other)
{
    constexpr int fewest = 4;
    const Address distance = std::max(one, other) - std::min(one, other);
    return std::max(fewest, (std::bit_width(distance) + bitsPerDigit - 1) / bitsPerDigit);
}

Style styleOf(TokenKind kind)
{
    if (kind == TokenKind::Register)
        return Style::Register;
    return kind == TokenKind::Number ? Style::Immediate : Style::Plain;
}

} // namespace

Listing::Listing(ForkRef fork, CodePtr code, IdiomsPtr idioms)
    : m_fork(std::move(fork))
    , m_code(std::move(code))
    , m_idioms(idioms ? std::move(idioms) : std::make_shared<const Idioms>(m_code))
    , m_lanes(assignLanes(*m_code))
    , m_hasArrow(m_code->operations.size())
    , m_addressDigits(digitsToTell(m_code->addressOf(0), m_code->addressOf(compilation().all().last())))
{
    for (const Block& block : m_code->graph.blocks) {
        if (block.taken)
            m_labelled.push_back(m_code->graph.blocks[*block.taken].instructions.begin);
    }
    for (const Loop& loop : m_code->forest.loops)
        m_labelled.push_back(m_code->topOf(loop));
    std::ranges::sort(m_labelled);
    m_labelled.erase(std::ranges::unique(m_labelled).begin(), m_labelled.end());

    for (const ArrowBundle& bundle : m_lanes | std::views::join) {
        for (const ArrowBundle::Source source : bundle.sources)
            m_hasArrow[source.position] = true;
    }
    // One rare long mnemonic should not push all operands to the right.
    constexpr int widestAligned = 12;
    for (const Operation& operation : m_code->operations) {
        if (countOf(operation.mnemonic) <= widestAligned && !operation.mnemonic.contains(' '))
            m_mnemonicWidth = std::max(m_mnemonicWidth, countOf(operation.mnemonic));
    }
}

QString Listing::shortAddress(Address address) const
{
    const int digits = std::max({m_addressDigits, digitsToTell(address, m_code->addressOf(0)),
                                 digitsToTell(address, m_code->addressOf(compilation().all().last()))});
    return QString::number(address, 16).rightJustified(digits, u'0').right(digits);
}

QString Listing::labelOf(int instruction) const
{
    const auto found = std::ranges::lower_bound(m_labelled, instruction);
    return found != m_labelled.end() && *found == instruction ? u"L%1"_s.arg(found - m_labelled.begin() + 1)
                                                              : QString();
}

int Listing::longestLabel() const
{
    return m_labelled.empty() ? 0 : countOf(labelOf(m_labelled.back()));
}

QString Listing::loopLabel(const Loop& loop) const
{
    const auto& loops = m_code->forest.loops;
    const int top = m_code->topOf(loop);
    int depth = 0;
    for (auto outer = loop.parent; outer && m_code->topOf(loops[*outer]) == top; outer = loops[*outer].parent)
        ++depth;
    return depth == 0 ? labelOf(top) : u"%1.%2"_s.arg(labelOf(top)).arg(depth);
}

ShortArrow Listing::shortArrowOf(int instruction, bool hidesTarget) const
{
    const Operation& operation = m_code->operations[instruction];
    if (!operation.isJump() || !operation.target || (m_hasArrow[instruction] && !hidesTarget))
        return ShortArrow::None;
    return *operation.target < m_code->addressOf(instruction) ? ShortArrow::Up : ShortArrow::Down;
}

Spans Listing::codeSpans(int instruction, std::span<const std::string_view> differing) const
{
    const Operation& operation = m_code->operations[instruction];
    if (compilation().isHexDump)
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
    spans.push_back({Style::Plain, QString(std::max<qsizetype>(1, m_mnemonicWidth + 1 - mnemonic.size()), u' ')});
    std::string_view operands = operation.operands;
    operands.remove_suffix(operation.targetText.size());
    for (const Token& token : m_code->isa->tokenize(operands))
        spans.push_back(
            {styleOf(token.kind), token.kind == TokenKind::Blank ? u" "_s : toText(token.text), differs(token.text)});
    if (operation.isJump() || operation.control == Control::Call) {
        for (const Span& span : targetSpans(instruction))
            spans.push_back({span.style, span.text, !operation.targetText.empty() && differs(operation.targetText)});
    }
    return spans;
}

const Inlining& Listing::inlining() const
{
    std::call_once(m_inliningOnce, [this] { m_inlining.emplace(*m_code); });
    return *m_inlining;
}

Tag Listing::tagOf(int instruction) const
{
    const IdiomLabels& labels = m_idioms->of(instruction);
    if (labels.isEmpty())
        return {};
    const Idiom first = labels.all().front();
    const QString why = first == Idiom::UncommonTrap
                            ? nameOfReason(m_idioms->trapReasonAt(instruction), m_fork.benchmark().setup.vmVersion)
                            : QString();
    return {why.isEmpty() ? wordsOf(first).title.toString() : u"trap: "_s + why, labels.isGuess(first)};
}

std::vector<RegisterUse> Listing::registersOf(int instruction) const
{
    const Operation& operation = m_code->operations[instruction];
    const Semantics semantics = m_code->isa->semanticsOf(operation);
    const Spans spans = codeSpans(instruction);
    const std::vector<Token> tokens = m_code->isa->tokenize(operation.operands);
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
        uses.push_back(
            {m_code->isa->registerNamed(text).value_or(Register()), {column, column + countOf(text)}, isWritten});
    }
    return uses;
}

Spans Listing::targetSpans(int instruction) const
{
    const Operation& operation = m_code->operations[instruction];
    if (const auto target = m_code->graph.jumpTarget(instruction))
        return {{Style::Label, labelOf(*target)}};
    const QString name = calleeName(operation, parseComments(compilation().instructions[instruction]));
    if (operation.targetText.empty())
        return name.isEmpty() ? Spans() : Spans{{Style::Muted, u" → "_s}, {Style::Symbol, name}};
    if (!name.isEmpty())
        return {{Style::Symbol, name}};
    if (!operation.target)
        return {{Style::Plain, toText(operation.targetText)}};
    if (operation.control == Control::Call)
        return {{Style::Immediate, hexText(*operation.target)}};
    return {{Style::Muted, shortAddress(*operation.target) + u" (not in log)"_s}};
}

Spans Listing::javaSpans(int instruction) const
{
    const Comments comments = parseComments(compilation().instructions[instruction]);
    Spans spans;
    const auto add = [&spans](Style style, const QString& text) {
        if (!text.isEmpty())
            spans.push_back({style, spans.empty() ? text : u"  "_s + text});
    };
    if (!comments.frames.empty()) {
        const Frame& frame = comments.frames.front();
        add(Style::Comment,
            briefMethod(unescaped(frame.method)) + (frame.line ? u":%1"_s.arg(*frame.line) : QString()));
    }
    add(Style::Muted, unescaped(comments.bytecode));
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

ListingPtr listingOfRegion(const ForkRef& fork, int region)
{
    CodePtr code = codeOfRegion(fork.profile(), region);
    return code ? std::make_shared<const Listing>(fork, std::move(code)) : nullptr;
}

std::vector<ListingPtr> listingsOf(const ForkRef& fork, Scope scope)
{
    std::vector<ListingPtr> listings;
    for (CodePtr& code : codeOf(fork.profile(), scope))
        listings.push_back(std::make_shared<const Listing>(fork, std::move(code)));
    return listings;
}

} // namespace asmheat
