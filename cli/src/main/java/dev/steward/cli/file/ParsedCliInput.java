package dev.steward.cli.file;

import dev.steward.events.EventLimits;
import dev.steward.events.Message;
import dev.steward.events.SafeText;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A definition, event, manifest, notice or fault from a user's file. Its place has the form {@code file:line}. */
public sealed interface ParsedCliInput
        permits ParsedCliInput.Definition,
                ParsedCliInput.RawEvent,
                ParsedCliInput.Notice,
                ParsedCliInput.Fault,
                ParsedManifest {
    String place();

    /** A definition, whose events have version 1 and, unless the file gives a model UUID, a placeholder for it. */
    sealed interface Definition extends ParsedCliInput {}

    record ModelDefinition(
            String place,
            @Nullable ModelUuid uuid,
            ModelCreated created,
            @Nullable List<Resource> resources) implements Definition {}

    /** {@code model} is a name or a UUID. */
    record ApplicationDefinition(String place, String model, ApplicationDesired desired) implements Definition {}

    record ControllerDefinition(String place, ExternalControllerAdded added) implements Definition {}

    record RawEvent(String place, Message message) implements ParsedCliInput {}

    /** A message for the user that does not stop the command. */
    record Notice(String place, String message) implements ParsedCliInput {
        @Override
        public String toString() {
            return place + ": notice: " + message;
        }
    }

    record Fault(String place, String problem) implements ParsedCliInput {
        @Override
        public String toString() {
            return SafeText.printable(place, EventLimits.MESSAGE_LENGTH) + ": "
                    + SafeText.printable(problem, EventLimits.MESSAGE_LENGTH);
        }
    }
}
