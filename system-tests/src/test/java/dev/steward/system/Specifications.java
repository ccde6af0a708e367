package dev.steward.system;

/** Specifications of applications for tests, as JSON. */
final class Specifications {
    static final String PLAIN = with("");
    static final String WITH_STORAGE = """
            {"containers": [{"name": "main", "image": "example:1", "mounts": {"data": "/data"}}],
             "storage": [{"name": "data", "size": "1Gi"}]}
            """;

    private Specifications() {}

    /** Returns a specification with one container and these further fields. */
    static String with(String fields) {
        return "{\"containers\": [{\"name\": \"main\", \"image\": \"example:1\"}]"
                + (fields.isEmpty() ? "" : ", " + fields) + "}";
    }

    /** Returns a specification whose only container has these fields besides its name. */
    static String container(String fields) {
        return "{\"containers\": [{\"name\": \"main\", " + fields + "}]}";
    }
}
