#include "core/compare/comparison.h"
#include "core/support/text.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <rapidcheck.h>

#include <QRegularExpression>

namespace asmheat::test {

namespace {

class ComparePropertiesTest : public QObject
{
    Q_OBJECT

    /// Every region with code in the corpus or, without it, in one fixture.
    static const std::vector<Side>& sides()
    {
        static const std::vector<Side> all = [] {
            std::vector<LogPtr> logs{parsed(contentsOf(u":/logs/g1.log"_s))};
            for (const auto names = everyLog(); const QString& name : names)
                logs.push_back(fixture(name));
            std::vector<Side> found;
            for (const ForkRef& fork : logs | std::views::transform(forksOf) | std::views::join) {
                for (const std::vector<int>& regions : groupByCompilation(fork.report()))
                    found.emplace_back(fork, regions.front());
            }
            std::erase_if(found, [](const Side& side) { return side.compilations.empty(); });
            return found;
        }();
        return all;
    }

    static const Side& anySide() { return sides()[*rc::gen::resize(100, rc::gen::inRange(0, countOf(sides())))]; }

    static const MachineCode& codeOf(const Side& side) { return *side.compilations.front()->code; }

    /// The side's code as lines of a listing, with room between any two addresses.
    static QStringList linesOf(const Side& side, Address shift = 0)
    {
        const MachineCode& code = codeOf(side);
        QStringList lines;
        for (const int index : indicesOf(code.operations)) {
            const Operation& operation = code.operations[index];
            std::string_view text = code.compilation.instructions[index].text;
            QString target;
            if (operation.target) {
                text = {text.begin(), operation.targetText.begin()};
                target = hexText(*operation.target + shift);
            }
            lines << u"%1: %2%3"_s.arg(hexText(code.addressOf(index) + shift), toText(text), target);
        }
        return lines;
    }

    static Comparison ofLines(const QStringList& left, const QStringList& right)
    {
        return compare(Side(forkOf(parsed(left.join(u'\n').toUtf8() + '\n'))),
                       Side(forkOf(parsed(right.join(u'\n').toUtf8() + '\n'))));
    }

    static int differencesIn(const Comparison& comparison)
    {
        return static_cast<int>(std::ranges::count_if(comparison.pairs, [](const AlignedPair& pair) {
            return isDifference(pair.change) || pair.change == Change::Unseen || pair.movedTo;
        }));
    }

private Q_SLOTS:
    void aRegionDoesNotDifferFromItself()
    {
        for (const Side& side : sides())
            QVERIFY2(differencesIn(compare(side, side)) == 0, qPrintable(side.fork.log->name));
    }

    void relocationMakesNoDifference()
    {
        QVERIFY(rc::check([] {
            const Side& side = anySide();
            const Address shift = 64 * *rc::gen::inRange<Address>(1, 4096);
            RC_ASSERT(differencesIn(ofLines(linesOf(side), linesOf(side, shift))) == 0);
        }));
    }

    void renamingRegistersMakesNoDifference()
    {
        QVERIFY(rc::check([] {
            const QStringList lines = linesOf(anySide());
            const QString one = *rc::gen::element(u"8"_s, u"9"_s, u"10"_s);
            const QString other = *rc::gen::element(u"11"_s, u"13"_s, u"14"_s);
            QString text = lines.join(u'\n');
            for (const auto& [from, to] : {std::pair(one, u"99"_s), std::pair(other, one), std::pair(u"99"_s, other)})
                text.replace(QRegularExpression(uR"((?<=\b[rxw]|\b[xyz]mm)%1(?=[dwb]?\b))"_s.arg(from)), to);
            RC_ASSERT(differencesIn(ofLines(lines, text.split(u'\n'))) == 0);
        }));
    }

    void oneInsertedInstructionIsOneAddedRow()
    {
        QVERIFY(rc::check([] {
            const Side& side = anySide();
            const MachineCode& code = codeOf(side);
            RC_PRE(code.operations.size() > 2U);
            const int at = *rc::gen::resize(100, rc::gen::inRange(1, countOf(code.operations)));
            // Below a jump or a gap, the other side's print may simply end.
            RC_PRE(code.graph.blockOfInstruction[at - 1] == code.graph.blockOfInstruction[at]);
            RC_PRE(!isFiller(code.operations[at - 1]) && !isFiller(code.operations[at]));
            RC_PRE(code.addressOf(at) - code.addressOf(at - 1) > 1U);

            QStringList longer = linesOf(side);
            longer.insert(at, hexText(code.addressOf(at) - 1) + u": inserted"_s);
            const Comparison comparison = ofLines(linesOf(side), longer);
            RC_ASSERT(differencesIn(comparison) == 1);
            RC_ASSERT(std::ranges::count(comparison.pairs, Change::Added, &AlignedPair::change) == 1);
        }));
    }

    void reorderingOrRepeatingBlocksAddsAndRemovesNothing()
    {
        QVERIFY(rc::check([] {
            // Each block ends in its jumps, so that it does the same wherever it lies.
            const int count = *rc::gen::resize(100, rc::gen::inRange(3, 9));
            const auto anyOf = [](int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); };
            const QStringList operations =
                u"add $%1,%eax/xor $%1,%ebx/imul $%1,%ecx,%edx/mov %1(%rsi),%edi/shl $%1,%r8d"_s.split(u'/');
            std::vector<QStringList> blocks(count);
            for (const int block : indicesOf(blocks)) {
                for (int left = 3 + anyOf(4); left > 0; --left)
                    blocks[block] << operations[anyOf(countOf(operations))].arg(1 + anyOf(3));
                blocks[block] << u"cmp $%1,%eax"_s.arg(100 + block) << u"jl <%1>"_s.arg(anyOf(count))
                              << (block + 1 < count ? u"jmp <%1>"_s.arg(block + 1) : u"ret"_s);
            }
            const auto linesIn = [&blocks](const std::vector<int>& order) {
                QStringList lines;
                std::map<int, qsizetype> starts;
                for (const int block : order) {
                    starts.try_emplace(block, lines.size());
                    lines << blocks[block];
                }
                for (const auto [block, start] : starts)
                    lines.replaceInStrings(u"<%1>"_s.arg(block), u"@%1"_s.arg(start));
                return lines;
            };
            const auto plain = indicesOf(blocks) | std::ranges::to<std::vector>();
            std::vector<int> changed = plain;
            for (int last = count - 1; last > 1; --last)
                std::swap(changed[last], changed[1 + anyOf(last)]);
            if (*rc::gen::arbitrary<bool>())
                changed.insert(changed.begin() + 1 + anyOf(count), anyOf(count));

            const Comparison comparison = compareLines(linesIn(plain), linesIn(changed));
            RC_LOG() << qPrintable(linesIn(plain).join(u'/') + u'\n' + linesIn(changed).join(u'/'));
            for (const AlignedPair& pair : comparison.pairs)
                RC_ASSERT(pair.change != Change::Added && pair.change != Change::Removed);
        }));
    }

    void swappingTheSidesMirrorsTheResult()
    {
        QVERIFY(rc::check([] {
            const Side& one = anySide();
            const Side& other = anySide();
            const Comparison forth = compare(one, other);
            const Comparison back = compare(other, one);
            RC_ASSERT(forth.pairs.size() == back.pairs.size());
            for (const auto& [pair, mirrored] : std::views::zip(forth.pairs, back.pairs)) {
                RC_ASSERT(pair.left == mirrored.right && pair.right == mirrored.left &&
                          pair.movedTo == mirrored.movedTo);
                RC_ASSERT((pair.change == Change::Added) == (mirrored.change == Change::Removed));
                RC_ASSERT(pair.change == mirrored.change || pair.change == Change::Added ||
                          pair.change == Change::Removed);
            }
        }));
    }

    void everyAddressIsInExactlyOneRow()
    {
        for (const auto& [one, other] : sides() | std::views::pairwise) {
            const Comparison comparison = compare(one, other);
            for (const auto& [side, which] :
                 {std::pair(&one, &AlignedPair::left), std::pair(&other, &AlignedPair::right)}) {
                int next = 0;
                for (const AlignedPair& pair : comparison.pairs)
                    QVERIFY(!(pair.*which) || (pair.*which)->instruction == next++);
                QCOMPARE(next, countOf(codeOf(*side).operations));
            }
        }
    }
};

const bool isComparePropertiesTestRegistered = registerTest<ComparePropertiesTest>();

} // namespace

} // namespace asmheat::test

#include "compare_properties_test.moc"
