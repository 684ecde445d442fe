#include "widgets/notes/notes_page.h"

#include "core/notes/anchoring.h"
#include "core/pages/fact_page.h"
#include "core/support/text.h"
#include "core/wording/names.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/common/plain_label.h"
#include "widgets/state/selection.h"

#include <QHeaderView>

namespace asmheat {

NotesPage::NotesPage(Selection& selection, const Notebook& notebook, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
    , m_notebook(notebook)
{
    m_table->setAccessibleName(tr("Notes"));
    m_table->setHeaderLabels({tr("Note"), tr("Instruction"), tr("Where"), tr("Fits the log")});
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setRootIsDecorated(false);
    m_table->setAlternatingRowColors(true);
    m_table->setAllColumnsShowFocus(true);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* layout = flushLayout(*this);
    layout->addWidget(m_header);
    layout->addWidget(m_table, 1);
    passFocus(*this, m_table);

    connect(&selection, &Selection::placeChanged, this, &NotesPage::listNotes);
    connect(&notebook, &Notebook::changed, this, &NotesPage::listNotes);
    const auto follow = [this](const QModelIndex& index) {
        if (const auto place = m_places[index.row()])
            m_selection.goTo(*place);
    };
    connect(m_table, &QTreeView::activated, this, follow);
    connect(m_table, &QTreeView::clicked, this, [follow](const QModelIndex& index) {
        if (index.column() == 0)
            follow(index);
    });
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
    m_table->clear();
    m_places.clear();
    m_job.start(
        [log, notes = m_notes](const Job::Handle&) {
            return notes.empty() ? std::vector<std::optional<Place>>() : placesOf(notes, log);
        },
        [this](const std::vector<std::optional<Place>>& places) { showNotes(places); });
}

void NotesPage::showNotes(const std::vector<std::optional<Place>>& places)
{
    m_places = places;
    for (const auto& [note, place] : std::views::zip(m_notes, places)) {
        const NoteAnchor& anchor = note.anchor;
        const QStringList texts{
            printable(note.text.simplified()), printable(anchor.first.instruction),
            printable(dotted({tr("Fork %1").arg(anchor.fork), briefMethod(Method(anchor.method)), anchor.parameters})),
            place ? tr("yes") : tr("no longer")};
        auto* row = new QTreeWidgetItem(m_table, texts);
        row->setSizeHint(0, {0, fontMetrics().height() + 8});
        row->setForeground(0, place ? palette().link() : QBrush());
        for (const int column : indicesOf(texts))
            row->setToolTip(column, plainToolTip(texts[column]));
    }
    const int widest = 32 * fontMetrics().averageCharWidth();
    for (int column = 1; column < m_table->columnCount(); ++column) {
        m_table->resizeColumnToContents(column);
        m_table->setColumnWidth(column, std::min(m_table->columnWidth(column) + fontMetrics().height(), widest));
    }
    m_table->setCurrentIndex(m_table->model()->index(0, 0));
    const int unfitting = static_cast<int>(std::ranges::count(places, false, &std::optional<Place>::has_value));
    m_header->setTexts(counted(countOf(m_notes), u"note"), tr("Enter goes to a note, N edits it, Delete deletes it"),
                       unfitting > 0
                           ? tr("The log no longer has the code of %1. Such a note is kept until you delete it.")
                                 .arg(counted(unfitting, u"note"))
                           : QString());
    Q_EMIT tallied(countOf(m_notes), unfitting);
}

} // namespace asmheat
