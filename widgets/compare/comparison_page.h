#pragma once

#include "core/compare/comparison.h"
#include "widgets/common/job.h"
#include "widgets/compare/two_sided_page.h"
#include "widgets/state/notebook.h"

class QButtonGroup;
class QStackedWidget;

namespace asmheat {

class ComparisonView;
class FactPageView;
class MessageBar;
class PageHeader;
class Selection;
class SideChooser;
class ViewOptions;

/// What changed between two forks, and their instructions side by side. A side without a fork shows its typical one.
class ComparisonPage : public TwoSidedPage
{
    Q_OBJECT

public:
    enum class Part : std::uint8_t { Changes, Instructions };

    ComparisonPage(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent = nullptr);

    ComparisonView& view() const { return *m_view; }
    FactPageView& changes() const { return *m_changes; }
    Part part() const;
    void showPart(Part part);
    /// For the status line: the changes, or the sums of several selected rows. Empty until the comparison is there.
    QString summary() const;
    std::optional<NoteTarget> noteTarget() const;

    /// Of two calls, on an instruction of each side, the second sets them against each other. Returns what to tell the
    /// user.
    QString pinCurrent();
    void swapSides() override;
    bool hasPins() const { return !m_pins.empty(); }
    void removePins();

Q_SIGNALS:
    /// It has a new comparison, or shows its other part.
    void changed();

protected:
    void compareSides() override;

private:
    struct Compared;

    void choose(LeftOrRight which, const Place& place);
    void showChanges();
    void showMissingSide(const LogPtr& log);
    void showComparison(std::shared_ptr<const Compared> compared);

    const Notebook& m_notebook;
    PageHeader* m_header;
    QButtonGroup* m_switch;
    MessageBar* m_caveats;
    Sides<SideChooser*> m_choosers;
    ComparisonView* m_view;
    FactPageView* m_changes;
    QStackedWidget* m_parts;
    /// Only the first comparison chooses the part, and only if the user has not.
    bool m_isPartChosen = false;
    std::shared_ptr<const Compared> m_compared;
    std::vector<Pin> m_pins;
    /// The end of a pin that was chosen first.
    std::optional<std::pair<LeftOrRight, Address>> m_halfPin;
    Job m_job;
};

} // namespace asmheat
