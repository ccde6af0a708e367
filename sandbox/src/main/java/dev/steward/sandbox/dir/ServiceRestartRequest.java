package dev.steward.sandbox.dir;

import dev.steward.sandbox.host.ConditionPoller;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.SandboxException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/**
 * Asks the process that runs a sandbox to restart a service. The request and the answer are files in the sandbox's
 * private folder, so only its owner can ask. A request names the process, so a sandbox that starts later ignores it.
 */
public record ServiceRestartRequest(String service, boolean kill, Path answerFile) {
    private static final String REQUEST = ".request";
    private static final String KILL = "kill ";

    /** Sends the request, and returns once the service is ready again. Throws if the restart fails. */
    public static void send(SandboxDir dir, String service, boolean kill) {
        Optional<Long> holder = SandboxDirectoryLock.holder(dir);
        if (holder.isEmpty()) {
            throw new SandboxException("No sandbox is running in " + dir.root() + ". Start one with up.");
        }
        Path request = dir.run().resolve(holder.get() + "-" + UUID.randomUUID() + REQUEST);
        Path answer = answerTo(request);
        try {
            OwnerOnlyFiles.write(request, (kill ? KILL : "") + service);
            while (!Files.exists(answer) && SandboxDirectoryLock.holder(dir).equals(holder)) {
                ConditionPoller.pause();
            }
            String failure = OwnerOnlyFiles.read(answer).orElse("The sandbox stopped before " + service + " was back.");
            if (!failure.isEmpty()) {
                throw new SandboxException(failure);
            }
        } finally {
            OwnerOnlyFiles.delete(request);
            OwnerOnlyFiles.delete(answer);
        }
    }

    /** Returns the requests that wait for this process, and deletes their files. */
    public static List<ServiceRestartRequest> take(SandboxDir dir) {
        var requests = new ArrayList<ServiceRestartRequest>();
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(dir.run(), ProcessHandle.current().pid() + "-*" + REQUEST)) {
            for (Path file : files) {
                OwnerOnlyFiles.read(file)
                        .map(text -> new ServiceRestartRequest(
                                text.replace(KILL, ""), text.startsWith(KILL), answerTo(file)))
                        .ifPresent(requests::add);
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw SandboxException.couldNot("read " + dir.run(), e);
        }
        return requests;
    }

    /** Runs the restart, and tells the sender whether it succeeded. */
    public void answer(Runnable restart) {
        try {
            restart.run();
            OwnerOnlyFiles.write(answerFile, "");
        } catch (RuntimeException e) {
            OwnerOnlyFiles.write(answerFile, Objects.toString(e.getMessage(), e.toString()));
        }
    }

    private static Path answerTo(Path request) {
        return request.resolveSibling(request.getFileName() + ".answer");
    }
}
