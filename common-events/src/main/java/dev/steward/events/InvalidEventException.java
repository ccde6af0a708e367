package dev.steward.events;

/**
 * Says why an event, or a value meant for one, can never be valid. The message is one printable line of bounded length,
 * so it is safe in a log, a header or a database whatever the event held.
 */
public class InvalidEventException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int FIELD_LENGTH = 300;
    private static final int PROBLEM_LENGTH = 600;

    private final String field;
    private final String problem;

    public InvalidEventException(String message) {
        this("", message);
    }

    /** Reads {@code field: problem}, or just the problem if the field is empty. */
    public InvalidEventException(String field, String problem) {
        super((field.isEmpty() ? "" : Text.printable(field, FIELD_LENGTH) + ": ")
                + Text.printable(problem, PROBLEM_LENGTH));
        this.field = field;
        this.problem = problem;
    }

    /** The path of the field at fault, or the empty text. */
    public String field() {
        return field;
    }

    public String problem() {
        return problem;
    }

    /** The same fault as seen from one level up, where {@code step} is a field's name or an index like {@code [2]}. */
    public InvalidEventException under(String step) {
        String separator = step.isEmpty() || field.isEmpty() || field.startsWith("[") ? "" : ".";
        return new InvalidEventException(step + separator + field, problem);
    }
}
