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

    /** Makes the message {@code field: problem}, or only the problem if the field is empty. */
    public InvalidEventException(String field, String problem) {
        super((field.isEmpty() ? "" : SafeText.printable(field, FIELD_LENGTH) + ": ")
                + SafeText.printable(problem, PROBLEM_LENGTH));
        this.field = field;
        this.problem = problem;
    }

    /** Returns the path of the invalid field, or the empty text. */
    public String field() {
        return field;
    }

    public String problem() {
        return problem;
    }

    /**
     * Returns a copy whose path begins with this field name or index. For example, {@code name} under {@code [2]}
     * becomes {@code [2].name}.
     */
    public InvalidEventException under(String step) {
        String separator = step.isEmpty() || field.isEmpty() || field.startsWith("[") ? "" : ".";
        return new InvalidEventException(step + separator + field, problem);
    }
}
