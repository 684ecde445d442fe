#pragma once

#include "core/profile/listing.h"
#include "core/profile/source_finder.h"
#include "core/rows/search.h"
#include "core/wording/explanation.h"
#include "widgets/common/job.h"

#include <QWidget>

class QComboBox;
class QStackedWidget;

namespace asmheat {

class ExplanationView;
class MessageBar;
class Selection;
class SourceView;
class ViewOptions;

/// The source of one frame of the current instruction's inline stack. Choosing a line shows its instructions.
class SourcePane : public QWidget
{
    Q_OBJECT

public:
    SourcePane(Selection& selection, ViewOptions& options, QWidget* parent = nullptr);

    SourceView& view() const { return *m_view; }
    /// Forward is out, to the caller.
    void step(Direction direction);
    /// Goes out to that frame of the current instruction or, where it has none, shows the line until the cursor moves.
    void showLine(const ForkRef& fork, const JavaLine& line);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void editPlaces();
    void followCursor();
    void showFrame();
    void load(const ForkRef& fork, const JavaLine& line);
    void showFile(const Result<std::shared_ptr<const SourceFile>>& file, int line);
    void explain(const Explanation& explanation);
    void emphasiseLine();

    Selection& m_selection;
    ViewOptions& m_options;
    QComboBox* m_frames;
    MessageBar* m_doubt;
    SourceView* m_view;
    ExplanationView* m_explanation;
    QStackedWidget* m_stack;
    /// What the files were found for.
    QStringList m_places;
    std::weak_ptr<const Log> m_log;
    std::map<QString, Result<std::shared_ptr<const SourceFile>>> m_files;
    /// What the view shows.
    ForkRef m_fork;
    /// Null for a line that is shown by itself.
    ListingPtr m_listing;
    QString m_stem;
    /// The view and the selection are being moved by each other, not by the user.
    bool m_isFollowing = false;
    Job m_job;
};

} // namespace asmheat
