#include "core/notes/anchoring.h"
#include "core/notes/note_file.h"
#include "core/rows/row_table.h"
#include "core/support/files.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QTemporaryDir>
#include <QTest>

namespace asmheat::test {

namespace {

class NotesTest : public QObject
{
    Q_OBJECT

    static ListingPtr code() { return listingOf({u"5|inc %eax"_s, u"50|add %ecx,%ebx"_s, u"5|jne @0"_s}); }

    static Note noteOn(IndexRange instructions, const QString& text)
    {
        return {newNoteId(), anchorAt(code()->fork(), code()->code(), instructions), text};
    }

    static Result<Notes> save(const QString& path, const NoteEdit& edit) { return saveEdits(path, {&edit, 1}); }

private Q_SLOTS:
    void aNoteStandsAboveItsInstructions()
    {
        const ListingPtr listing = code();
        const RowTable table(listing, {.notes = {{listing->fork().log, {noteOn({1, 3}, u"first\nsecond"_s)}}}});
        const int row = table.rowOf(1);
        QCOMPARE(textOf(table.row(row - 2).text), u"first"_s);
        QCOMPARE(textOf(table.row(row - 1).text), u"second"_s);
        QVERIFY(!table.row(table.rowOf(0)).isNoted);
        QVERIFY(table.row(table.rowOf(2)).isNoted);
    }

    void aNoteFitsAnotherSpellingButNotOtherCode()
    {
        const Notes notes{noteOn({1, 2}, u"sum"_s)};
        const auto placeIn = [&notes](const QString& line) {
            return placesOf(notes, listingOf({u"5|inc %eax"_s, line})->fork().log).front();
        };
        QCOMPARE(placeIn(u"add ebx, ecx"_s).value_or(Place()).address, firstAddress + 4);
        QVERIFY(!placeIn(u"sub %ecx,%ebx"_s));
    }

    void writersKeepEachOthersNotes()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"a.json"_s);
        const Note shared = noteOn({0, 1}, u"shared"_s);
        const Note mine{shared.id, shared.anchor, u"mine"_s};
        const Note theirs{shared.id, shared.anchor, u"theirs"_s};
        QVERIFY(save(path, {std::nullopt, shared}));
        QVERIFY(save(path, {shared, theirs}));
        QVERIFY(save(path, {shared, mine}));
        QVERIFY(save(path, {shared, std::nullopt}));
        const Notes stored = readNotes(path).value_or(Notes());
        QCOMPARE(stored.size(), 2);
        QCOMPARE(stored[0], theirs);
        QCOMPARE(stored[1].text, mine.text);
        QCOMPARE_NE(stored[1].id, theirs.id);
    }

    void formatOneStaysReadable()
    {
        const QString path = fixturePath(u"../stored/notes-1.json"_s);
        QCOMPARE(readNotes(path).value_or(Notes()), (Notes{{u"a"_s, noteOn({0, 2}, {}).anchor, u"é"_s}}));
    }

    void whatCannotBeReadWholeIsLeftAlone_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        QTest::newRow("empty") << QByteArray() << u"damaged"_s;
        QTest::newRow("cut") << QByteArray(R"({"format": 1, "notes": [)") << u"damaged"_s;
        QTest::newRow("other JSON") << QByteArray("[1]") << u"damaged"_s;
        QTest::newRow("half a note") << QByteArray(R"({"format": 1, "notes": [{"text": "x"}]})") << u"damaged"_s;
        QTest::newRow("later") << QByteArray(R"({"format": 2, "notes": []})") << u"later version"_s;
    }

    void whatCannotBeReadWholeIsLeftAlone()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, cause);
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"a.json"_s);
        QVERIFY(writeFile(path, bytes));
        QVERIFY(save(path, {std::nullopt, noteOn({0, 1}, u"new"_s)}).error_or(Error()).cause.contains(cause));
        QCOMPARE(contentsOf(path), bytes);
    }
};

const bool isNotesTestRegistered = registerTest<NotesTest>();

} // namespace

} // namespace asmheat::test

#include "notes_test.moc"
