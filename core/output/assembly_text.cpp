#include "core/output/assembly_text.h"

#include "core/code/isa/known_sets.h"
#include "core/support/text.h"
#include "core/wording/names.h"

#include <QRegularExpression>

namespace asmheat {
namespace {

enum class Syntax : std::uint8_t { Att, Intel, AArch64 };

/// What disassemblers print, and assemblers do not take.
QString inAssemblersSpelling(QString text, Syntax syntax)
{
    using Rule = std::pair<QRegularExpression, QString>;
    const auto rule = [](const char* pattern, const char* replacement) {
        return Rule(QRegularExpression(QString::fromLatin1(pattern)), QString::fromLatin1(replacement));
    };
    static const std::array ofX86{
        rule(R"(\b(rex(\.\w+)?|data16|data32|addr32|bnd) )", ""),
        rule(R"(\{vex\} )", ""),
        rule(R"(\b(\d[0-9a-f]*)h\b)", R"(0x\1)"),
        rule(R"(^(rep\w*) (stos|scas)[bq]? %(al),.*)", R"(\1 \2b)"),
        rule(R"(^(rep\w*) (stos|scas)[bq]? (%rax,.*|.*,\s*%rax)$)", R"(\1 \2q)"),
        rule(R"(,%[er]iz,\d)", ""),
        rule(R"(^movsxd (?=.*%))", "movslq "),
        rule(R"(\b(r\d\d?)l\b)", R"(\1b)"),
        rule(R"(^(v?cvt\w*si2s[sd]) (\S*\(.*))", R"(\1l \2)"),
    };
    // It names a page, or a constant beside the code.
    static const std::array ofAArch64{rule(R"(^(adrp?|ldr(sw)?) (\w+), #?0x[0-9a-f]{6,}$)", R"(\1 \3, .Lconstant)")};
    for (const auto& [pattern, replacement] :
         syntax == Syntax::AArch64 ? std::span<const Rule>(ofAArch64) : std::span<const Rule>(ofX86))
        text.replace(pattern, replacement);
    return text;
}

/// As the last line is of a JVM that was killed.
bool isCutShort(const Operation& operation)
{
    const std::string_view operands = operation.operands;
    return operands.ends_with(',') || std::ranges::count(operands, '(') != std::ranges::count(operands, ')') ||
           std::ranges::count(operands, '[') != std::ranges::count(operands, ']') ||
           (operation.mnemonic.starts_with("mov") && !operands.empty() && !operands.contains(','));
}

Syntax syntaxOf(const MachineCode& code)
{
    if (code.isa == &aarch64Set())
        return Syntax::AArch64;
    const auto isAtt = [](const Operation& each) { return each.operands.contains('%'); };
    return std::ranges::any_of(code.operations, isAtt) ? Syntax::Att : Syntax::Intel;
}

QString assemblyLine(const Listing& listing, IndexRange instructions, int index, Syntax syntax)
{
    const Operation& operation = listing.code().operations[index];
    if (operation.isPadding || operation.control == Control::Halt)
        return operation.isPadding ? u"nop"_s : QString();
    std::string_view operands = operation.operands;
    operands.remove_suffix(operation.targetText.size());
    QString mnemonic = toText(operation.mnemonic).simplified();
    QString target;
    if (!operation.targetText.empty()) {
        const auto inside = listing.code().graph.jumpTarget(index);
        target = inside && instructions.contains(*inside) ? u'.' + listing.labelOf(*inside) : u".Loutside"_s;
        mnemonic.chop(mnemonic == "jmpq"_L1 || mnemonic == "callq"_L1 ? 1 : 0);
    }
    return inAssemblersSpelling(u"%1 %2%3"_s.arg(mnemonic, toText(operands), target).simplified(), syntax);
}

QString assemblyText(const Listing& listing, IndexRange instructions)
{
    // In the order of `Syntax`.
    static constexpr std::array<QStringView, 3> headers{u"", u"    .intel_syntax noprefix\n",
                                                        u"    .arch armv9-a+sve2+sve2-bitperm+crypto+sha3\n"};
    const Syntax syntax = syntaxOf(listing.code());
    QString text =
        u"%1 %2\n%3"_s.arg(syntax == Syntax::AArch64 ? u"//"_s : u"#"_s, regionTitle(listing.compilation().origin),
                           headers.at(std::to_underlying(syntax)));
    for (const int index : instructions.indices()) {
        if (const QString label = listing.labelOf(index); !label.isEmpty())
            text += u".%1:\n"_s.arg(label);
        if (const QString line = assemblyLine(listing, instructions, index, syntax); !line.isEmpty())
            text += u"    "_s + line + u'\n';
    }
    for (const QString& label : {u".Loutside"_s, u".Lconstant"_s})
        text += text.contains(label) ? label + u":\n"_s : QString();
    return text;
}

} // namespace

Result<QString> assemblyOf(const Listing& listing, IndexRange instructions)
{
    const MachineCode& code = listing.code();
    if (code.isa != &x86Set() && code.isa != &aarch64Set())
        return failure(u"Only x86-64 and AArch64 can be written as assembly."_s);
    for (const int index : instructions.indices()) {
        const Operation& operation = code.operations[index];
        const QString address = listing.shortAddress(code.addressOf(index));
        if (index > instructions.begin && code.compilation.gapBefore[index])
            return failure(u"The log leaves out the code before %1."_s.arg(address),
                           u"Choose a part that is printed whole."_s);
        if (index + 1 == countOf(code.operations) && isCutShort(operation))
            return failure(u"The log ends within the instruction at %1."_s.arg(address),
                           u"Choose a part that is printed whole."_s);
        if (operation.control != Control::Halt &&
            (operation.isDoubtful || operation.mnemonic.starts_with('.') || operation.mnemonic.contains("(bad)")))
            return failure(u"The log's disassembler could not decode the instruction at %1."_s.arg(address),
                           u"Record with a newer hsdis."_s);
    }
    return assemblyText(listing, instructions);
}

} // namespace asmheat
