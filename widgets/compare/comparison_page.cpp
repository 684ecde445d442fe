#include "widgets/compare/comparison_page.h"

#include "core/output/comparison_text.h"
#include "core/pages/comparison_tables.h"
#include "core/pages/idiom_tables.h"
#include "core/support/text.h"
#include "core/wording/verdict_text.h"
#include "widgets/common/fact_table_view.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/common/message_bar.h"
#include "widgets/common/page_header.h"
#include "widgets/common/plain_label.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/compare/side_chooser.h"
#include "widgets/state/selection.h"

#include <QFileInfo>
#include <QSplitter>

namespace asmheat {

namespace {

Place placeOfSide(const Side& side)
{
    Place place = Place::of(side.fork);
    place.region = side.region;
    return place;
}

/// Another fork must not stand in for the one that the user chose.
std::optional<ForkRef> forkToCompare(const FollowedPlace& side)
{
    return side.isWaiting() ? std::nullopt : side.place().resolved().forkRef();
}

} // namespace

ComparisonPage::ComparisonPage(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent)
    : TwoSidedPage(parent)
    , m_header(new PageHeader)
    , m_facts(new PlainLabel(PlainLabel::Tone::Muted))
    , m_caveats(new MessageBar(MessageBar::Kind::Notice))
    , m_leftChooser(new SideChooser(tr("Left")))
    , m_rightChooser(new SideChooser(tr("Right")))
    , m_view(new ComparisonView(options, notebook))
    , m_methods(new FactTableView)
    , m_idioms(new FactTableView)
    , m_tables(new QSplitter)
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_header->addLine(m_facts);
    m_methods->setAccessibleName(tr("Hottest methods of both sides"));
    m_idioms->setAccessibleName(tr("Heat by idiom of both sides"));
    m_tables->addWidget(m_methods);
    m_tables->addWidget(m_idioms);
    m_tables->setHandleWidth(1);
    m_tables->setSizes({5500, 4500});
    m_tables->hide();
    auto* choosers = new QHBoxLayout;
    choosers->addWidget(m_leftChooser, 1);
    choosers->addWidget(m_rightChooser, 1);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setHandleWidth(1);
    splitter->addWidget(m_view);
    splitter->addWidget(m_tables);
    splitter->setSizes({3000, 1500});
    auto* layout = flushLayout(*this);
    layout->addWidget(m_header);
    layout->addLayout(choosers);
    layout->addWidget(m_caveats);
    layout->addWidget(splitter, 1);
    passFocus(*this, m_view);

    connect(m_leftChooser, &SideChooser::chosen, this,
            [this](const Place& place) { setSides(FollowedPlace(place), followedRight()); });
    connect(m_rightChooser, &SideChooser::chosen, this,
            [this](const Place& place) { setSides(followedLeft(), FollowedPlace(place)); });
    connect(m_view, &ComparisonView::listingRequested, &selection, &Selection::goTo);
}

bool ComparisonPage::showsTables() const
{
    return !m_tables->isHidden();
}

void ComparisonPage::toggleTables()
{
    m_tables->setVisible(m_tables->isHidden());
}

QString ComparisonPage::summary() const
{
    const auto& sheet = m_view->sheet();
    if (!sheet)
        return {};
    const IndexRange rows = m_view->selectedRows();
    return rows.size() > 1 ? selectionSummary(*sheet, rows) : m_counts;
}

void ComparisonPage::compareSides()
{
    m_job.cancel();
    const auto one = forkToCompare(followedLeft());
    const auto other = forkToCompare(followedRight());
    if (!one || !other) {
        showMissingSide(one ? right().log : left().log);
        return;
    }
    const auto [leftName, rightName] = sideNames(*one, *other);
    setWindowTitle(u"%1 ↔ %2"_s.arg(leftName, rightName));
    m_job.start(
        [one = *one, other = *other, leftRegion = left().region, rightRegion = right().region](const Job::Handle&) {
            const auto comparison =
                std::make_shared<const Comparison>(compare(Side(one, leftRegion), Side(other, rightRegion)));
            // The rows need the idioms, and must not wait for them on the GUI thread.
            comparison->left.idiomShares();
            comparison->right.idiomShares();
            return std::pair(comparison, describeVerdict(*comparison));
        },
        [this](const auto& result) { showComparison(result.first, result.second); });
}

void ComparisonPage::showMissingSide(const LogPtr& log)
{
    m_header->setTexts(tr("Nothing to compare"), {},
                       tr("%1 does not have the fork of this comparison. It is compared as soon as the file has it.")
                           .arg(QFileInfo(log->name).fileName()));
    m_facts->hide();
    m_caveats->setMessage({});
    for (const auto& [chooser, side] :
         {std::pair(m_leftChooser, &followedLeft()), std::pair(m_rightChooser, &followedRight())})
        chooser->setPlace(forkToCompare(*side) ? side->place().resolved() : side->place(), {});
    m_methods->setTable({});
    m_idioms->setTable({});
    m_view->setComparison(nullptr);
    Q_EMIT compared();
}

void ComparisonPage::showComparison(const ComparisonPtr& comparison, const VerdictText& verdict)
{
    m_header->setTexts(verdict.scoreHeadline, verdict.scores, verdict.code);
    QStringList facts{dotted(verdict.setup), verdict.loop, verdict.mnemonics};
    facts.removeAll(QString());
    m_facts->setText(facts.join(u'\n'));
    m_facts->setVisible(!facts.isEmpty());
    m_caveats->setMessage(verdict.caveats.join(u'\n'));
    m_leftChooser->setPlace(placeOfSide(comparison->left), coverageText(comparison->left));
    m_rightChooser->setPlace(placeOfSide(comparison->right), coverageText(comparison->right));
    m_methods->setTable(methodTable(comparison->left, comparison->right));
    m_idioms->setTable(idiomTable(comparison->left, comparison->right));
    if (!comparison->sameShape() && comparison->left.coverage && comparison->right.coverage)
        m_tables->show();
    m_counts = hotCounts(*comparison);
    m_view->setComparison(comparison);
    Q_EMIT compared();
}

} // namespace asmheat
