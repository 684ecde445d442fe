#include "widgets/compare/side_chooser.h"

#include "core/support/text.h"
#include "core/wording/names.h"
#include "core/wording/short_names.h"
#include "widgets/common/plain_label.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>

namespace asmheat {

namespace {

void fillBox(QComboBox& box, const QStringList& items, int current)
{
    box.clear();
    box.addItems(items);
    box.setCurrentIndex(current);
    box.view()->setMinimumWidth(box.view()->sizeHintForColumn(0) + 30);
}

} // namespace

SideChooser::SideChooser(const QString& side, QWidget* parent)
    : QWidget(parent)
    , m_benchmark(new QComboBox)
    , m_fork(new QComboBox)
    , m_region(new QComboBox)
    , m_remark(new PlainLabel(PlainLabel::Tone::Muted))
{
    m_benchmark->setAccessibleName(tr("%1 benchmark").arg(side));
    m_fork->setAccessibleName(tr("%1 fork").arg(side));
    m_region->setAccessibleName(tr("%1 code").arg(side));
    m_remark->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 0, 0, 6);
    for (QComboBox* box : {m_benchmark, m_fork, m_region}) {
        box->setSizeAdjustPolicy(box == m_fork ? QComboBox::AdjustToContents
                                               : QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(box == m_benchmark ? 13 : 5);
        layout->addWidget(box);
    }
    layout->addWidget(m_remark, 1);

    connect(m_benchmark, &QComboBox::activated, this, [this](int index) { Q_EMIT chosen({m_place.log, index}); });
    connect(m_fork, &QComboBox::activated, this, [this](int index) {
        const bool isOfAllForks = index == countOf(m_place.log->benchmarks[m_place.benchmark.value_or(0)].forks);
        Q_EMIT chosen({m_place.log, m_place.benchmark, isOfAllForks ? std::nullopt : std::optional(index)});
    });
    connect(m_region, &QComboBox::activated, this, [this](int index) {
        Q_EMIT chosen(
            {m_place.log, m_place.benchmark, m_place.fork, index > 0 ? std::optional(index - 1) : std::nullopt});
    });
}

void SideChooser::setPlace(const Place& place, bool isOfAllForks, const QString& remark)
{
    m_place = place;
    m_place.fork = isOfAllForks ? std::nullopt : place.fork;
    const Benchmark& benchmark = place.log->benchmarks[place.benchmark.value_or(0)];
    const auto fork = place.forkRef();
    QStringList benchmarks;
    for (const ShortName& name : shortNamesOf(*place.log))
        benchmarks << dotted({name.title, name.detail});
    QStringList forks;
    for (const int index : indicesOf(benchmark.forks))
        forks << dotted(
            {forkTitle(benchmark, index), benchmark.forks[index].score.transform(scoreNumber).value_or(QString())});
    if (forks.size() > 1)
        forks << tr("All forks");
    QStringList regions{tr("Hot code")};
    for (const Region& region : fork ? std::span(fork->report().regions) : std::span<const Region>())
        regions << u"%1 %2"_s.arg(QString::number(region.rank.value_or(countOf(regions))), regionTitle(region.origin));

    fillBox(*m_benchmark, benchmarks, place.benchmark.value_or(-1));
    fillBox(*m_fork, forks, isOfAllForks ? countOf(forks) - 1 : place.fork.value_or(-1));
    fillBox(*m_region, regions, place.region.value_or(-1) + 1);
    m_benchmark->setToolTip(plainToolTip(dotted({runTitle(benchmark), benchmark.name, parametersText(benchmark)})));
    m_benchmark->setVisible(benchmarks.size() > 1 || !place.benchmark);
    m_fork->setVisible(place.benchmark && forks.size() > (isOfAllForks ? 1 : 0));
    m_region->setVisible(regions.size() > 2 || place.region);
    m_remark->setText(remark);
}

} // namespace asmheat
