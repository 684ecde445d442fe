#include "widgets/compare/comparison_page.h"

#include "core/output/comparison_text.h"
#include "core/pages/changes_page.h"
#include "core/support/text.h"
#include "core/wording/names.h"
#include "core/wording/suite_text.h"
#include "core/wording/verdict_text.h"
#include "widgets/common/fact_page_view.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/common/message_bar.h"
#include "widgets/common/page_header.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/compare/side_chooser.h"
#include "widgets/state/selection.h"

#include <QButtonGroup>
#include <QFileInfo>
#include <QStackedWidget>
#include <QToolButton>

namespace asmheat {

namespace {

/// Another fork must not stand in for the one that the user chose.
std::optional<ForkRef> forkToCompare(const FollowedPlace& side)
{
    return side.isWaiting() ? std::nullopt : side.place().resolved().forkRef();
}

/// The instructions tell more where two forks nearly agree, where regions were chosen, and where there is no heat.
bool opensOnInstructions(const Comparison& comparison, const ChangesPage& page)
{
    const Side& left = comparison.left;
    const Side& right = comparison.right;
    const auto hot = std::ranges::count_if(comparison.pairs, &AlignedPair::isHot);
    const auto differing = std::ranges::count_if(
        comparison.pairs, [](const AlignedPair& pair) { return pair.isHot && isDifference(pair.change); });
    const bool areForks = &left.fork.benchmark() == &right.fork.benchmark();
    return hot > 0 && (left.region || right.region || !page.changes.times.isOfTime ||
                       (areForks && 4 * differing < hot && page.changes.reasons.empty()));
}

} // namespace

/// All that is worked out off the GUI thread.
struct ComparisonPage::Compared
{
    explicit Compared(Comparison made)
        : comparison(std::make_shared<const Comparison>(std::move(made)))
        , counts(hotCounts(*comparison))
    {
        const ChangesPage page(*comparison);
        text = page.text;
        opening = opensOnInstructions(*comparison, page) ? Part::Instructions : Part::Changes;
        aboveNotes = page.scores;
        aboveNotes.push_back({.content = Paragraph{page.lead(), Paragraph::Tone::Lead}});
        appendTo(aboveNotes, page.circumstances);
        belowNotes = page.tables;
        appendTo(belowNotes, page.code);
        belowNotes.push_back(instructionCounts(*comparison, text));
        if (const auto anchor = anchorOfRun(comparison->right.fork))
            noteTarget = {.log = comparison->right.fork.log, .anchor = *anchor, .subject = tr("what changed")};
    }

    ComparisonPtr comparison;
    /// Counting looks at every pair, and the summary is asked for at each move of the cursor.
    QString counts;
    VerdictText text;
    Part opening = Part::Changes;
    std::vector<Section> aboveNotes;
    std::vector<Section> belowNotes;
    std::optional<NoteTarget> noteTarget;
};

ComparisonPage::ComparisonPage(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent)
    : TwoSidedPage(parent)
    , m_notebook(notebook)
    , m_header(new PageHeader)
    , m_switch(new QButtonGroup(this))
    , m_caveats(new MessageBar(MessageBar::Kind::Notice))
    , m_choosers{new SideChooser(tr("Left")), new SideChooser(tr("Right"))}
    , m_view(new ComparisonView(options, notebook))
    , m_changes(new FactPageView(options))
    , m_parts(new QStackedWidget)
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_changes->setAccessibleName(tr("What changed"));
    m_parts->addWidget(m_changes);
    m_parts->addWidget(m_view);
    for (const QString& title : {tr("What changed"), tr("Instructions")}) {
        auto* button = new QToolButton;
        button->setText(title);
        button->setCheckable(true);
        button->setChecked(m_switch->buttons().isEmpty());
        button->setAutoRaise(true);
        m_switch->addButton(button, countOf(m_switch->buttons()));
        m_header->addButton(button);
    }
    auto* choosers = new QHBoxLayout;
    for (const LeftOrRight which : leftAndRight) {
        choosers->addWidget(m_choosers[which], 1);
        connect(m_choosers[which], &SideChooser::chosen, this,
                [this, which](const Place& place) { choose(which, place); });
    }

    auto* layout = flushLayout(*this);
    layout->addWidget(m_header);
    layout->addLayout(choosers);
    layout->addWidget(m_caveats);
    layout->addWidget(m_parts, 1);
    passFocus(*this, [this] { return m_parts->currentWidget(); });

    connect(m_view, &ComparisonView::listingRequested, &selection, &Selection::goTo);
    connect(m_changes, &FactPageView::linkActivated, &selection, &Selection::follow);
    connect(&notebook, &Notebook::changed, this, &ComparisonPage::showChanges);
    connect(m_switch, &QButtonGroup::idClicked, this, [this](int part) { showPart(static_cast<Part>(part)); });
}

ComparisonPage::Part ComparisonPage::part() const
{
    return static_cast<Part>(m_parts->currentIndex());
}

void ComparisonPage::showPart(Part part)
{
    const bool hadFocus = holdsFocus(*this);
    m_isPartChosen = true;
    m_parts->setCurrentIndex(std::to_underlying(part));
    m_switch->button(std::to_underlying(part))->setChecked(true);
    m_header->showSummary(part == Part::Instructions);
    if (hadFocus)
        m_parts->currentWidget()->setFocus();
    Q_EMIT changed();
}

QString ComparisonPage::summary() const
{
    const auto& sheet = m_view->sheet();
    if (!sheet || !m_compared)
        return {};
    const IndexRange rows = m_view->selectedRows();
    return rows.size() > 1 && part() == Part::Instructions ? selectionSummary(*sheet, rows) : m_compared->counts;
}

std::optional<NoteTarget> ComparisonPage::noteTarget() const
{
    if (part() == Part::Instructions)
        return m_view->noteTarget();
    return m_compared ? m_compared->noteTarget : std::nullopt;
}

QString ComparisonPage::pinCurrent()
{
    const auto first = std::exchange(m_halfPin, std::nullopt);
    if (first)
        m_view->prefer(opposite(first->first));
    if (const std::optional<Place> place = m_view->currentPlace())
        m_halfPin = {m_view->currentSide(), place->address.value_or(0)};
    if (!m_halfPin || !first || first->first == m_halfPin->first)
        return tr("Now choose the instruction of the other side, and press P again.");
    Pin pin;
    for (const auto& [side, address] : {*first, *m_halfPin})
        pin[side] = address;
    m_halfPin.reset();
    if (!m_view->sheet()->comparison().canPin(pin))
        return tr("These two cannot be pinned: one is padding, or their methods do not face each other.");
    m_pins.push_back(pin);
    compareSides();
    return tr("Pinned. Shift+P removes the pins.");
}

void ComparisonPage::swapSides()
{
    for (Pin& pin : m_pins)
        std::swap(pin.left, pin.right);
    TwoSidedPage::swapSides();
}

void ComparisonPage::removePins()
{
    m_pins.clear();
    compareSides();
}

void ComparisonPage::showChanges()
{
    FactPage page;
    if (m_compared) {
        page.sections = m_compared->aboveNotes;
        appendTo(page.sections, noteSections(m_compared->comparison->forks(), m_notebook.all()));
        appendTo(page.sections, m_compared->belowNotes);
    }
    m_changes->setPage(std::move(page));
}

void ComparisonPage::choose(LeftOrRight which, const Place& place)
{
    m_pins.clear();
    Sides<FollowedPlace> sides = followed();
    sides[which] = FollowedPlace(place);
    // All forks of one side stand only against all forks of the other.
    if (const Place other = sides[opposite(which)].place();
        !place.fork && other.fork && !sides[opposite(which)].isWaiting() &&
        (other.log != place.log || other.benchmark != place.benchmark))
        sides[opposite(which)] = FollowedPlace({other.log, other.benchmark});
    setSides(sides.left, sides.right);
}

void ComparisonPage::compareSides()
{
    m_job.cancel();
    m_halfPin.reset();
    const auto one = forkToCompare(followed().left);
    const auto other = forkToCompare(followed().right);
    if (!one || !other) {
        showMissingSide(one ? right().log : left().log);
        return;
    }
    const auto [leftName, rightName] = sideNames({*one, *other});
    // Two suites have many pairs, whose tabs must differ.
    const bool isOneOfMany = one->log != other->log && one->log->benchmarks.size() > 1;
    const auto [shortLeft, shortRight] = shortenedApart(leftName, rightName, 22);
    setWindowTitle(
        dotted({u"%1 ↔ %2"_s.arg(shortLeft, shortRight),
                isOneOfMany ? (methodTitle(other->benchmark()) + u' ' + parametersText(other->benchmark())).trimmed()
                            : QString()}));
    m_job.start(
        [one = left(), other = right(), pins = m_pins](const Job::Handle&) {
            return std::make_shared<const Compared>(compare(*Side::at(one), *Side::at(other), pins));
        },
        std::bind_front(&ComparisonPage::showComparison, this));
}

void ComparisonPage::showMissingSide(const LogPtr& log)
{
    m_header->setTexts(tr("Nothing to compare"), {},
                       tr("%1 does not have the fork of this comparison. It is compared as soon as the file has it.")
                           .arg(QFileInfo(log->name).fileName()));
    m_header->showSummary(true);
    m_caveats->setMessage({});
    for (const LeftOrRight which : leftAndRight) {
        const FollowedPlace& side = followed()[which];
        m_choosers[which]->setPlace(forkToCompare(side) ? side.place().resolved() : side.place(), false, {});
    }
    m_compared = nullptr;
    showChanges();
    m_view->setComparison(nullptr);
    Q_EMIT changed();
}

void ComparisonPage::showComparison(std::shared_ptr<const Compared> compared)
{
    m_compared = std::move(compared);
    const ComparisonPtr& comparison = m_compared->comparison;
    const VerdictText& text = m_compared->text;
    m_header->setTexts(text.scoreHeadline, {}, dotted({text.scoreLine(), text.code}));
    m_caveats->setMessage(text.caveats.join(u'\n'));
    for (const LeftOrRight which : leftAndRight) {
        const Side& side = comparison->side(which);
        Place place = Place::of(side.fork);
        place.region = side.region;
        m_choosers[which]->setPlace(place, comparison->isOfBenchmarks(), coverageText(side));
    }
    showChanges();
    // The view finds its opening row by its size, which it has only once it is in front.
    showPart(m_isPartChosen ? part() : m_compared->opening);
    m_view->setComparison(comparison);
    Q_EMIT changed();
}

} // namespace asmheat
