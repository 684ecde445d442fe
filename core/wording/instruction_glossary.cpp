#include "core/wording/instruction_glossary.h"

#include "core/code/isa/known_sets.h"
#include "core/support/ranges.h"
#include "core/support/text.h"

#include <QFile>
#include <QHash>

#include <array>

namespace asmheat {

namespace {

/// Lines of `names: semantics`. A name that ends in `*` stands for all that begin so, and the longest match wins.
using Glossary = QHash<QString, QString>;

Glossary readGlossary(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("The glossary is missing from the program's resources.");
    Glossary glossary;
    while (!file.atEnd()) {
        const QString line = QString::fromUtf8(file.readLine()).trimmed();
        for (const auto all = line.section(u':', 0, 0).split(u' ', Qt::SkipEmptyParts); const QString& name : all)
            glossary[name] = line.section(u':', 1).trimmed();
    }
    return glossary;
}

QString meaningIn(const Glossary& glossary, const QString& name)
{
    constexpr qsizetype longestName = 20;
    QString found = glossary.value(name);
    for (qsizetype length = std::min(name.size(), longestName); found.isEmpty() && length > 0; --length)
        found = glossary.value(name.first(length) + u'*');
    return found;
}

/// In the order that `conditionAmong` gets them on both sets, as far as they agree.
QString jumpOn(const Semantics& semantics, std::span<const QStringView> others)
{
    static constexpr std::array<QStringView, 12> shared{u"equal, or zero",
                                                        u"not equal, or not zero",
                                                        u"less (signed)",
                                                        u"greater or equal (signed)",
                                                        u"less or equal (signed)",
                                                        u"greater (signed)",
                                                        u"below (unsigned)",
                                                        u"above or equal (unsigned)",
                                                        u"below or equal (unsigned)",
                                                        u"above (unsigned)",
                                                        u"negative",
                                                        u"not negative"};
    const Condition condition = semantics.condition.value_or(Condition());
    const int index = 2 * condition.test + (condition.isNegated ? 1 : 0);
    return u"jump if %1"_s.arg(index < countOf(shared) ? shared.at(index) : others[index - shared.size()]);
}

QString describeX86(const Semantics& semantics)
{
    static const Glossary glossary = readGlossary(u":/glossary/x86.txt"_s);
    static constexpr std::array<QStringView, 4> others{u"it overflowed", u"it did not overflow",
                                                       u"unordered (a NaN), or of even parity",
                                                       u"ordered, or of odd parity"};
    if (semantics.condition)
        return jumpOn(semantics, others);
    QString name = toText(semantics.name);
    const QString prefix = name.contains(u' ') ? meaningIn(glossary, name.section(u' ', 0, 0)) : QString();
    name = name.section(u' ', -1);
    // AVX puts a v before the name that SSE gave.
    const QString own = meaningIn(glossary, name);
    const QString text = own.isEmpty() && name.startsWith(u'v') ? meaningIn(glossary, name.sliced(1)) : own;
    return prefix.isEmpty() || text.isEmpty() ? text : text + u", "_s + prefix;
}

QString describeAArch64(const Semantics& semantics)
{
    static const Glossary glossary = readGlossary(u":/glossary/aarch64.txt"_s);
    static constexpr std::array<QStringView, 6> others{u"it overflowed",        u"it did not overflow",
                                                       u"the register is zero", u"the register is not zero",
                                                       u"the bit is clear",     u"the bit is set"};
    return semantics.condition ? jumpOn(semantics, others) : meaningIn(glossary, toText(semantics.name));
}

} // namespace

QString describeOperation(const InstructionSet& isa, const Operation& operation)
{
    if (&isa == &aarch64Set())
        return describeAArch64(isa.semanticsOf(operation));
    return &isa == &x86Set() || &isa == &x86Set32() ? describeX86(isa.semanticsOf(operation)) : QString();
}

} // namespace asmheat
