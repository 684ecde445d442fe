#include "widgets/notes/notes_page.h"

#include "core/notes/anchoring.h"
#include "core/pages/fact_page.h"
#include "core/support/text.h"
#include "core/wording/names.h"
#include "widgets/common/fact_table_view.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/common/page_header.h"
#include "widgets/state/selection.h"

namespace asmheat {

NotesPage::NotesPage(Selection& selection, const Notebook& notebook, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
    , m_notebook(notebook)
    , m_header(new PageHeader)
    , m_table(new FactTableView)
{
    m_table->setAccessibleName(tr("Notes"));
    m_table->setSortingEnabled(false); // A row's number is its note's.
    auto* layout = flushLayout(*this);
    layout->addWidget(m_header);
    layout->addWidget(m_table, 1);
    passFocus(*this, m_table);

    connect(&selection, &Selection::placeChanged, this, &NotesPage::listNotes);
    connect(&notebook, &Notebook::changed, this, &NotesPage::listNotes);
    connect(m_table, &FactTableView::linkActivated, &selection, &Selection::follow);
}

std::optional<NoteTarget> NotesPage::noteTarget() const
{
    const int row = m_table->currentIndex().row();
    return row >= 0 && row < countOf(m_notes) ? std::optional(NoteTarget{m_log, m_notes[row].anchor, m_notes[row].id})
                                              : std::nullopt;
}

void NotesPage::listNotes()
{
    const LogPtr log = notesOf(m_notebook.all(), m_selection.place().log).empty() ? nullptr : m_selection.place().log;
    if (log == m_log && notesOf(m_notebook.all(), log) == m_notes)
        return;
    m_log = log;
    m_notes = notesOf(m_notebook.all(), log);
    m_table->setTable({});
    m_job.start(
        [log, notes = m_notes](const Job::Handle&) {
            return notes.empty() ? std::vector<std::optional<Place>>() : placesOf(notes, log);
        },
        [this](const std::vector<std::optional<Place>>& places) { showNotes(places); });
}

void NotesPage::showNotes(const std::vector<std::optional<Place>>& places)
{
    FactTable table{{{tr("Note")}, {tr("Instruction")}, {tr("Where")}, {tr("Fits the log")}}};
    for (const auto& [note, place] : std::views::zip(m_notes, places)) {
        const NoteAnchor& anchor = note.anchor;
        table.rows.push_back({{.text = printable(note.text.simplified()),
                               .link = place.transform([](const Place& at) { return Link{at}; })},
                              {printable(anchor.first.instruction)},
                              {printable(dotted({tr("Fork %1").arg(anchor.fork), briefMethod(Method(anchor.method)),
                                                 anchor.parameters}))},
                              {place ? tr("yes") : tr("no longer")}});
    }
    m_table->setTable(std::move(table));
    m_table->setCurrentIndex(m_table->model()->index(0, 0));
    const int unfitting = static_cast<int>(std::ranges::count(places, false, &std::optional<Place>::has_value));
    m_header->setTexts(
        counted(countOf(m_notes), u"note"), tr("Enter goes to a note, N edits it, Delete deletes it"),
        unfitting > 0 ? tr("The log no longer has the code of %1. They are kept until you delete them.").arg(unfitting)
                      : QString());
    Q_EMIT tallied(countOf(m_notes), unfitting);
}

} // namespace asmheat
