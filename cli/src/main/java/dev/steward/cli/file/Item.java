package dev.steward.cli.file;

import dev.steward.events.Limits;
import dev.steward.events.Message;
import dev.steward.events.Text;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing in a user's file. Its place is the file's name and a line. */
public sealed interface Item permits Item.Definition, Item.RawEvent, Item.Notice, Item.Fault, Manifest {
    String place();

    /** Its events have version 1 and, where the file gives none, a model UUID that stands for no model. */
    sealed interface Definition extends Item {}

    record ModelDefinition(
            String place,
            @Nullable ModelUuid uuid,
            ModelCreated created,
            @Nullable List<Resource> resources) implements Definition {}

    /** {@code model} is a name or a UUID. */
    record ApplicationDefinition(String place, String model, ApplicationDesired desired) implements Definition {}

    record ControllerDefinition(String place, ExternalControllerAdded added) implements Definition {}

    record RawEvent(String place, Message message) implements Item {}

    /** Something that the user should know, and that stops nothing. */
    record Notice(String place, String message) implements Item {
        @Override
        public String toString() {
            return place + ": notice: " + message;
        }
    }

    record Fault(String place, String problem) implements Item {
        @Override
        public String toString() {
            return Text.printable(place, Limits.MESSAGE_LENGTH) + ": " + Text.printable(problem, Limits.MESSAGE_LENGTH);
        }
    }
}
