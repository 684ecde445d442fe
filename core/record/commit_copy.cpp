#include "core/record/commit_copy.h"

#include "core/support/text.h"

#include <QDir>

namespace asmheat {
namespace {

/// In a hook, git's own variables would lead every command back to the user's repository.
Result<QString> runGit(const QStringList& arguments, const QString& folder, const StopCheck& isStopped = neverStop)
{
    const ChildResult result =
        runChild(u"env -u GIT_DIR -u GIT_WORK_TREE -u GIT_INDEX_FILE -u GIT_COMMON_DIR git"_s.split(u' ') + arguments,
                 folder, isStopped);
    if (result.status == 0)
        return QString::fromLocal8Bit(result.output).section(u'\n', -2, -2);
    return failureIn(folder, u"git %1 failed: “%2”."_s.arg(arguments.front(), tailOf(result.output, 1)));
}

} // namespace

Result<QString> findCommit(const QString& revision, const QString& folder)
{
    if (auto top = runGit({u"rev-parse"_s, u"--show-toplevel"_s}, folder); !top) {
        top.error().remedy = u"--vs-commit needs git, and must run within a repository."_s;
        return top;
    }
    if (auto hash = runGit({u"rev-parse"_s, u"--verify"_s, u"--end-of-options"_s, revision + u"^{commit}"_s}, folder))
        return hash;
    return failure(u"The repository has no commit “%1”."_s.arg(printable(revision)),
                   u"A shallow clone may lack it: git fetch gets it."_s);
}

Result<Recipe> checkOut(Recipe recipe, const QTemporaryDir& copy, const StopCheck& isStopped)
{
    const auto commit = findCommit(recipe.commit, recipe.folder);
    const auto top = commit.and_then(
        [&recipe](const QString&) { return runGit({u"rev-parse"_s, u"--show-toplevel"_s}, recipe.folder); });
    if (!top)
        return std::unexpected(top.error());
    if (!copy.isValid())
        return failureIn(QDir::tempPath(), u"It cannot be written to."_s, u"Set TMPDIR to another folder."_s);

    const QDir original(*top);
    const QDir base(QFileInfo(recipe.folder).canonicalFilePath());
    const auto isInRepository = [&](const QString& path) {
        return !original.relativeFilePath(base.absoluteFilePath(path)).startsWith("../"_L1);
    };
    const auto inCopy = [&](const QString& path) {
        const QString given = base.absoluteFilePath(path);
        return isInRepository(path) ? QDir::cleanPath(copy.filePath(original.relativeFilePath(given))) : given;
    };
    if (!isInRepository(recipe.jar))
        return failureIn(recipe.jar,
                         u"It lies outside the repository, so both sides would build and run the same jar."_s);
    recipe.folder = inCopy(u"."_s);
    recipe.jar = recipe.jar.isEmpty() ? recipe.jar : inCopy(recipe.jar);
    recipe.java = recipe.java.isEmpty() ? recipe.java : base.absoluteFilePath(recipe.java);
    std::ranges::transform(recipe.sourceFolders, recipe.sourceFolders.begin(), inCopy);
    recipe.command.replaceInStrings(*top + u'/', copy.path() + u'/');
    recipe.build.replace(*top + u'/', copy.path() + u'/');

    for (const QStringList& arguments : {QStringList{u"init"_s, u"--quiet"_s, u"--template="_s},
                                         QStringList{u"fetch"_s, u"--quiet"_s, u"--depth=1"_s, *top, *commit},
                                         QStringList{u"checkout"_s, u"--quiet"_s, u"--detach"_s, *commit}}) {
        if (const auto done = runGit(arguments, copy.path(), isStopped); !done)
            return std::unexpected(done.error());
    }
    if (!QFileInfo(recipe.folder).isDir())
        return failureIn(base.path(), u"That commit does not have this folder."_s);
    return recipe;
}

} // namespace asmheat
