package dev.steward.cli;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.codec.Codec;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "validate", description = "Checks events as the services would, without Kafka.")
final class ValidateCommand implements Callable<Integer> {
    private static final int FILE_MEBIBYTES = 64;
    private static final int FILE_BYTES = FILE_MEBIBYTES << 20;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "One structured CloudEvent, or several in a row.")
    List<String> files = new ArrayList<>();

    @Override
    public Integer call() {
        boolean valid = true;
        for (String file : files) {
            valid &= checkFile(file);
        }
        return valid ? 0 : 1;
    }

    private boolean checkFile(String file) {
        byte[] content;
        try (InputStream in = new FileInputStream(file)) {
            content = in.readNBytes(FILE_BYTES + 1);
        } catch (IOException e) {
            return refuse(file, "cannot read " + e.getMessage());
        }
        if (content.length > FILE_BYTES) {
            return refuse(file, "is larger than the limit of " + FILE_MEBIBYTES + " MiB");
        }
        List<EventFile.Piece> pieces = EventFile.split(content);
        if (pieces.isEmpty()) {
            return refuse(file, "holds no event");
        }
        boolean valid = true;
        for (EventFile.Piece piece : pieces) {
            valid &= checkEvent(file + ":" + piece.line(), piece.bytes());
        }
        return valid;
    }

    private boolean checkEvent(String place, byte[] event) {
        try {
            Message data = Codec.decode(event).data();
            Client.print(
                    spec.commandLine().getOut(),
                    place + ": valid " + MessageType.of(data).type() + " for " + data.key());
            return true;
        } catch (InvalidEventException e) {
            return refuse(place, String.valueOf(e.getMessage()));
        }
    }

    private boolean refuse(String place, String cause) {
        Client.print(spec.commandLine().getErr(), place + ": " + cause);
        return false;
    }
}
