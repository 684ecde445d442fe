#include "app/commands/commands.h"
#include "app/commands/export_subject.h"
#include "app/commands/loading.h"
#include "app/session/settings.h"
#include "app/window/desktop_style.h"
#include "core/notes/anchoring.h"
#include "core/notes/note_file.h"
#include "core/output/export_file.h"
#include "core/read/text/source.h"
#include "core/support/text.h"

#include <QFileInfo>
#include <QSettings>

namespace asmheat {

namespace {

QString namesOfColumns(std::ranges::range auto&& groups)
{
    QStringList names = mapped(groups, [](const ColumnGroup& group) { return group.name.toString(); });
    names.removeAll(QString());
    return names.join(u',');
}

OrExit<HiddenColumns> columnsNotNamed(const QString& list)
{
    HiddenColumns hidden;
    QStringList names = list.split(u',', Qt::SkipEmptyParts);
    for (const ColumnGroup& group : columnGroups()) {
        if (!group.name.isEmpty() && names.removeAll(group.name) == 0)
            hidden.insert(&group);
    }
    if (!names.isEmpty())
        return wrongValue(u"columns"_s, u"some of "_s + namesOfColumns(columnGroups()));
    return hidden;
}

void addExportOptions(QCommandLineParser& parser)
{
    const auto optional = filtered(columnGroups(), std::not_fn(&ColumnGroup::isExportedByDefault));
    parser.addOptions({
        {{u"o"_s, u"output"_s}, u"The file to write, or - for standard output."_s, u"OUT"_s},
        {u"format"_s, u"png, svg, html, txt, md, or s for assembly. Default: OUT's extension."_s, u"F"_s},
        {u"overview"_s, u"The Overview or, of a comparison, What changed, in place of the code."_s},
        {u"graph"_s, u"The flow graph of the hottest or chosen compilation."_s},
        {u"flame"_s, u"The flame graph of the call tree."_s},
        {u"loop"_s, u"Only this loop: its label, such as L4, or hottest."_s, u"L"_s},
        {u"range"_s, u"Only these instructions, by the last digits of their addresses."_s, u"FROM:TO"_s},
        {u"theme"_s, u"light, dark or a KSyntaxHighlighting theme. Default: light, and in HTML the reader's choice."_s,
         u"T"_s},
        {u"scale"_s, u"Of a PNG, from 0.5 to 8. Default: 2, or 1 where that is too large."_s, u"S"_s},
        {u"columns"_s,
         u"Some of %1. Default: all but %2."_s.arg(namesOfColumns(columnGroups()), namesOfColumns(optional)),
         u"LIST"_s},
        {u"unit"_s, u"percent, samples or time."_s, u"U"_s},
        {u"no-fold"_s, u"Show cold and identical code too."_s},
        {u"all-comments"_s, u"Show every comment line."_s},
        {u"registers"_s, u"Show the choice of registers and stack slots as a difference."_s},
        {u"notes"_s, u"Take the notes from FILE. Default: LOG.notes.json."_s, u"FILE"_s},
        {u"no-notes"_s, u"Leave the notes out."_s},
    });
}

OrExit<ExportChoices> choicesIn(const QCommandLineParser& parser)
{
    const QString output = parser.value(u"output"_s);
    if (output.isEmpty())
        return wrongUsage(u"Name the file to write with -o OUT."_s);
    const bool namesFormat = parser.isSet(u"format"_s);
    const auto format = formatOfExtension(namesFormat ? parser.value(u"format"_s) : QFileInfo(output).suffix());
    if (!format && namesFormat)
        return wrongUsage(u"--format must be png, svg, html, txt, md or s."_s);
    if (!format)
        return wrongUsage(u"OUT must end in .png, .svg, .html, .txt, .md or .s, or --format must name one of them."_s);

    ExportChoices choices{.format = *format, .theme = parser.value(u"theme"_s)};
    if (choices.theme == "light"_L1 || choices.theme == "dark"_L1)
        choices.theme = defaultTheme(choices.theme == "dark"_L1).name;
    if (!choices.theme.isEmpty() && !findTheme(choices.theme))
        return wrongValue(u"theme"_s, u"light, dark or the name of a KSyntaxHighlighting theme"_s);
    if (parser.isSet(u"scale"_s)) {
        choices.scale = parser.value(u"scale"_s).toDouble();
        if (!std::isfinite(*choices.scale) || choices.scale < 0.5 || choices.scale > 8)
            return wrongValue(u"scale"_s, u"a number from 0.5 to 8"_s);
    }
    const QStringList units{u"percent"_s, u"samples"_s, u"time"_s};
    const qsizetype unit = parser.isSet(u"unit"_s) ? units.indexOf(parser.value(u"unit"_s)) : 0;
    if (unit < 0)
        return wrongValue(u"unit"_s, u"percent, samples or time"_s);
    const auto columns = parser.isSet(u"columns"_s) ? columnsNotNamed(parser.value(u"columns"_s)) : hiddenInExports();
    return columns.transform([&](const HiddenColumns& hidden) {
        choices.rows = {.unit = static_cast<Unit>(unit),
                        .folds = !parser.isSet(u"no-fold"_s),
                        .showsAllComments = parser.isSet(u"all-comments"_s),
                        .ignoresRegisters = !parser.isSet(u"registers"_s),
                        .hiddenColumns = hidden};
        return choices;
    });
}

/// Adds the files that it reads to `inputs`.
OrExit<NotesByLog> notesFor(const QCommandLineParser& parser, const std::vector<LogPtr>& logs, QStringList& inputs)
{
    QSettings store;
    NotesByLog notes;
    for (const LogPtr& log : logs) {
        const bool isChosen = parser.isSet(u"notes"_s);
        const QFileInfo file(log->name);
        const QString own = Settings(store).notesPath(*log, file.isFile() ? file.canonicalFilePath() : QString());
        const QString path = isChosen ? parser.value(u"notes"_s) : own;
        inputs << own << path;
        if (parser.isSet(u"no-notes"_s) || (!isChosen && path.isEmpty()))
            continue;
        if (isChosen && !QFileInfo::exists(path))
            return std::unexpected(printError({.file = path, .cause = u"There is no such file."_s}));
        const auto read = readNotes(path);
        if (!read)
            return std::unexpected(
                printError({path, std::nullopt, read.error().cause, u"With --no-notes it is not needed."_s}));
        notes[log] = *read;
        const auto unfitting = std::ranges::count(placesOf(*read, log), false, &std::optional<Place>::has_value);
        if (unfitting > 0 && (!isChosen || logs.size() == 1))
            printWarning(*log, {.text = u"The log no longer has the code of %1, which the export leaves out."_s.arg(
                                    counted(unfitting, u"note"))});
    }
    return notes;
}

} // namespace

ExitStatus runExport(const QStringList& arguments)
{
    QCommandLineParser parser;
    const Selector selector(parser, {});
    const Selector other(parser, u"vs-"_s);
    addExportOptions(parser);
    addLoadOptions(parser, true);
    const auto paths = parseArguments(
        parser, arguments,
        {.synopsis = u"export LOG [LOG2...] -o OUT [OPTIONS]"_s,
         .description =
             u"Writes a fork's hot code or, with LOG2 or a --vs- option, a comparison.\nHTML covers the whole log, unless a fork or region is chosen."_s});
    if (!paths)
        return paths.error();
    setUpFont();
    auto choices = choicesIn(parser);
    const auto logs = choices.and_then([&](const ExportChoices&) { return loadLogs(parser, *paths); });
    if (!logs)
        return logs.error();
    QStringList inputs = *paths;
    for (const LogPtr& log : *logs)
        inputs << log->savedFiles;
    if (paths->contains(standardInput))
        inputs << u"/dev/stdin"_s; // It may be a file, redirected.
    const auto notes = notesFor(parser, *logs, inputs);
    const auto subject = notes.and_then(
        [&](const NotesByLog&) { return chooseSubject(parser, *logs, selector, other, choices->format); });
    if (!subject)
        return subject.error();

    const QString output = parser.value(u"output"_s);
    choices->rows.notes = *notes;
    const auto bytes = Exporter(*subject, *choices).bytes();
    if (bytes && output == standardInput)
        return printResult([&bytes](QIODevice& out) { return out.write(*bytes) == bytes->size(); });
    const auto written = bytes.and_then([&](const QByteArray& all) { return writeExport(output, all, inputs); });
    return written ? ExitStatus::Success : printError(written.error());
}

} // namespace asmheat
