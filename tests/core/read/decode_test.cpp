#include "core/read/jmh/comments.h"
#include "core/read/jmh/lines.h"
#include "core/read/load.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QFile>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

#include <set>

namespace asmheat::test {

namespace {

class DecodeTest : public QObject
{
    Q_OBJECT

    static QStringList textsOf(const LogPtr& log)
    {
        return firstListing(log)->compilation().instructions |
               std::views::transform([](const Instruction& each) { return toText(each.text); }) |
               std::ranges::to<QStringList>();
    }

    static QByteArray method(const QByteArray& hex)
    {
        return "  # {method} 'f' '()V' in 'A'\n  0x00007f0000001000: " + hex + '\n';
    }

    static std::vector<Address> addressesOf(const Region& region)
    {
        return region.instructions | std::views::transform(&Instruction::address) | std::ranges::to<std::vector>();
    }

    /// The first column of the lines that are not comments.
    static std::map<Address, QByteArray> oracle(const QString& suffix)
    {
        std::map<Address, QByteArray> rows;
        for (const auto all = contentsOf(fixturePath(u"nohsdis-jdk25-saved."_s + suffix)).split('\n');
             const QByteArray& line : all) {
            if (const Address address = line.split('\t').value(0).replace(':', ' ').trimmed().toULongLong(nullptr, 16))
                rows[address] = line.split('\t').constLast();
        }
        return rows;
    }

    static QStringList savedFilesOf(const QString& run)
    {
        return {fixturePath(u"%1-saved.perf.xz"_s.arg(run)), fixturePath(u"%1-saved.hotspot.log.xz"_s.arg(run))};
    }

    static Result<LogPtr> withFiles(const QString& run, const QStringList& files)
    {
        return loadLog(fixturePath(u"%1-saved.log"_s.arg(run)), {.savedFiles = files});
    }

private Q_SLOTS:
    void theInstructionSetComesFromTheBytes_data()
    {
        QTest::addColumn<QByteArray>("hex");
        QTest::addColumn<QString>("isa");
        // Each is a loop over its second to last instruction.
        QTest::newRow("x86-64") << QByteArray("4533 c041 | 8b44 8110 | 41ff c045 | 3bc2 7cf3 | 4883 c420 | 5dc3")
                                << u"x86-64"_s;
        QTest::newRow("aarch64") << QByteArray("1f20 03d5 | 2b10 40b9 | 8c05 0011 | 9f01 0a6b | abff ff54 | c003 5fd6")
                                 << u"aarch64"_s;
        QTest::newRow("riscv64") << QByteArray("1300 0000 | 0323 0501 | 9b83 1300 | b305 6e00 | e3ca c3ff | 6780 0000")
                                 << u"riscv64"_s;
    }

    void theInstructionSetComesFromTheBytes()
    {
        QFETCH(const QByteArray, hex);
        const ListingPtr listing = firstListing(parsed(method(hex)));
        QTEST(listing->code().isa->name(), "isa");
        QCOMPARE(listing->code().forest.loops.size(), 1);
        QCOMPARE(listing->code().topOf(listing->code().forest.loops[0]), 1);
    }

    void theUserChoosesSyntaxAndInstructionSet()
    {
        const auto firstText = [](DecodeOptions decoding) {
            return textsOf(*parseLog({}, method("488b 4608 | 4883 c420 | 5dc3"), {decoding})).constFirst();
        };
        QCOMPARE(firstText({}), u"movq 8(%rsi), %rax"_s);
        QCOMPARE(firstText({.usesIntelSyntax = true}), u"mov rax, qword ptr [rsi + 8]"_s);
        QCOMPARE(firstText({.machine = Machine::X86}), u"decl %eax"_s);
    }

    void unknownBytesAreDataAndNeverJumps()
    {
        // An AVX-512 FP16 addition, whose last two bytes would read as `je`.
        const LogPtr log = *parseLog({}, method("62f5 7c48 | 5844 7402 | 4883 c420 | 5dc3"), {{Machine::X86_64}});
        QCOMPARE(textsOf(log), (QStringList{u".byte 0x62, 0xf5, 0x7c, 0x48, 0x58, 0x44, 0x74, 0x02"_s,
                                            u"addq $0x20, %rsp"_s, u"popq %rbp"_s, u"retq"_s}));
    }

    void negativeImmediatesAreHex()
    {
        const QByteArray hex = method("48c7 c000 | 0000 8048 | b900 0000 | 0000 0000 | 80b8 0900 | 0000 c3");
        QCOMPARE(textsOf(*parseLog({}, hex, {{Machine::X86_64}})),
                 (QStringList{u"movq $0xffffffff80000000, %rax"_s, u"movabsq $0x8000000000000000, %rcx"_s,
                              u"movl $9, %eax"_s, u"retq"_s}));
        QCOMPARE(textsOf(*parseLog({}, hex, {{Machine::X86_64, true}})).mid(0, 2),
                 (QStringList{u"mov rax, 0xffffffff80000000"_s, u"movabs rcx, 0x8000000000000000"_s}));
    }

    void aConstantPoolIsData()
    {
        const QByteArray head = "Compiled method (c2) 9357 519 4 A::f (22 bytes)\n[Constant Pool]\n"
                                "  0x00007f0000000ff8:   0x00000000      0x4004000000000000      \n"
                                "  0x00007f0000000ffc:   0x40040000                              \n[MachCode]\n";
        for (const QByteArray& code : {method("4883 c420 | 5dc3"), method("addq $0x20, %rsp")}) {
            const ForkRef fork = forkOf(parsed(head + code));
            QCOMPARE(fork.report().regions.size(), 1);
            const Region& region = fork.report().regions[0];
            QCOMPARE(region.origin.compileId, 519);
            QCOMPARE(toText(region.instructions.front().text), u"addq $0x20, %rsp"_s);
            QVERIFY(region.instructions.front().preamble.contains("0x4004000000000000"));
        }
    }

    void theConsoleLogAloneGivesTheRightAddresses()
    {
        const LogPtr log = fixture(u"nohsdis-jdk25-saved.log"_s);
        const ListingPtr listing = firstListing(log);
        QCOMPARE(addressesOf(forkOf(log).report().regions[0]),
                 oracle(u"objdump.txt"_s) | std::views::keys | std::ranges::to<std::vector>());
        QVERIFY(hasMessage(*log, u"files that this run saved"_s));
        QVERIFY(hasMessage(*fixture(u"nohsdis-jdk25.log"_s), u"saveLog=true;savePerf=true"_s));
        QCOMPARE(parseComments(listing->compilation().instructions[indexEnding(*listing, 0xf88a)]).bytecode, "ifeq");
        QVERIFY(parseComments(listing->compilation().instructions[indexEnding(*listing, 0xf97c)]).relocation("poll"));
    }

    void otherHexLogsDecodeCleanly()
    {
        QVERIFY(decodesCleanly(fixture(u"nohsdis-jdk17.log"_s)));
        QVERIFY(decodesCleanly(fixture(u"nohsdis-jdk25.log"_s)));
    }

    void aRegionFindsItsPhaseWhereverItIsCut()
    {
        const QByteArrayList lines = contentsOf(fixturePath(u"print-assembly-nohsdis-jdk17.log"_s)).split('\n');
        std::set<Address> right;
        const ForkRef whole = forkOf(parsed(lines.join('\n')));
        for (const Region& region : whole.report().regions)
            std::ranges::copy(addressesOf(region), std::inserter(right, right.end()));
        for (const int line : indicesOf(lines)) {
            const bool followsItsComment = line > 0 && lines[line - 1].contains(';');
            const QByteArray excerpt = lines.mid(line, 30).join('\n') + '\n';
            if (!isAddressLine(QByteArrayView(lines[line])) || followsItsComment || excerpt.count('|') < 8)
                continue;
            const std::vector<Address> found =
                addressesOf(forkOf(*parseLog({}, excerpt, {{Machine::X86_64}})).report().regions[0]);
            // Nothing tells the tail of a cut instruction from a whole one that happens to have the same bytes.
            QVERIFY2(std::ranges::all_of(found | std::views::drop(2),
                                         [&right](Address each) { return right.contains(each); }),
                     lines[line].constData());
        }
    }

    void savedFilesGiveExactHeat()
    {
        const LogPtr log = *withFiles(u"nohsdis-jdk25"_s, savedFilesOf(u"nohsdis-jdk25"_s));
        const Region region = forkOf(log).report().regions[0];
        QCOMPARE(addressesOf(region), oracle(u"objdump.txt"_s) | std::views::keys | std::ranges::to<std::vector>());
        std::map<Address, QByteArray> counts;
        for (const int row : indicesOf(region.instructions)) {
            if (const auto heat = region.heat.at(row, 0))
                counts[region.instructions[row].address] = QByteArray::number(qRound(*heat * 17.83));
        }
        QCOMPARE(counts, oracle(u"counts.tsv"_s));
        QVERIFY(!hasMessage(*log, u"shows only"_s));
        QCOMPARE_GT(firstListing(log)->compilation().all().size(), 300);
    }

    void savedFilesReproduceEveryPercentage()
    {
        const LogPtr log = *withFiles(u"binutils-jdk17"_s, savedFilesOf(u"binutils-jdk17"_s));
        const Report report = forkOf(log).report();
        const Compilation whole = mergeRegions(report, {3});
        QVERIFY(report.regions[3].isRecovered);
        for (const Region& printed : report.regions | std::views::take(3)) {
            for (const int row : indicesOf(printed.instructions)) {
                const auto exact = whole.heat.at(whole.indexOf(printed.instructions[row].address).value_or(0), 0);
                QCOMPARE(exact.transform([](double value) { return fixed(value, 2); }),
                         printed.heat.at(row, 0).transform([](double value) { return fixed(value, 2); }));
            }
        }
        // The fourth is below JMH's threshold.
        QCOMPARE((Place{log, 0, 0, std::nullopt, 3}.resolved().region), 3);
    }

    void aRegionThatWasTooBigGetsItsCode()
    {
        QString text = QString::fromUtf8(contentsOf(fixturePath(u"binutils-jdk17-saved.log"_s)));
        text.replace(QRegularExpression(uR"((?s)(compile id 562 \n\n) {20}.*?(\n\.{50}))"_s),
                     u"\\1 <region is too big to display, has 1500 lines, but threshold is 1000>\\2"_s);
        QCOMPARE(forkOf(parsed(text.toUtf8())).report().regions[0].body, RegionBody::TooBig);
        const LogPtr log = *parseLog({}, text.toUtf8(), {.savedFiles = savedFilesOf(u"binutils-jdk17"_s)});
        const Region region = forkOf(log).report().regions[0];
        QCOMPARE(fixed(valueOf(region.heatOfLines()), 2), u"37.94"_s);
    }

    void filesOfAnotherRunAreRefused()
    {
        for (const auto all = savedFilesOf(u"nohsdis-jdk25"_s); const QString& file : all) {
            const Error error = withFiles(u"binutils-jdk17"_s, {file}).error_or(Error());
            QCOMPARE(error.file, file);
            QVERIFY(error.cause.contains(u"not from the run"_s));
        }
    }

    void savedFilesAreFoundBesideTheLog()
    {
        const QTemporaryDir folder;
        const QString stem = folder.filePath(u"org.example.bench.ArrayBench.dot-AverageTime-size-4096"_s);
        QVERIFY(QFile::copy(fixturePath(u"nohsdis-jdk25-saved.log"_s), folder.filePath(u"run.txt"_s)));
        QVERIFY(QFile::copy(savedFilesOf(u"nohsdis-jdk25"_s).constFirst(), stem + u".perf.xz"_s));
        const LogPtr log = *loadLog(folder.filePath(u"run.txt"_s));
        QCOMPARE(log->savedFiles, {stem + u".perf.xz"_s});
        QVERIFY(!forkOf(log).report().regions[0].hidesHeat);
    }

    void aSavedLogAloneOpensOnItsHottestMethod()
    {
        const Place place = Place{fixture(u"binutils-jdk17-saved.hotspot.log.xz"_s)}.resolved();
        QVERIFY(forkOf(place.log).report().regions[place.region.value_or(0)].origin.method.name().contains(
            u"hashMapGet"_s));
    }

    void interleavedThreadsAreSeparated()
    {
        const LogPtr log = parsed(
            "<?xml version='1.0'?>\n<hotspot_log version='160 1'>\n<writer thread='1'/>\nCompiled method (c2) 1 7 4 "
            "a.A::f (1 bytes)\n"
            " 0x1000: inc %eax\n<writer thread='2'/>\nCompiled method (c1) 1 8 3 a.A::g (1 bytes)\n 0x2000: dec %eax\n"
            "<writer thread='1'/>\n 0x1002: ret\n");
        QCOMPARE(textsOf(log), (QStringList{u"inc %eax"_s, u"ret"_s}));
    }
};

const bool isDecodeTestRegistered = registerTest<DecodeTest>();

} // namespace

} // namespace asmheat::test

#include "decode_test.moc"
