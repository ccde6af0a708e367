package dev.steward.system;

/** Applications for tests. */
final class Specifications {
    static final String PLAIN = with("");
    static final String WITH_STORAGE = """
            {"containers": [{"name": "main", "image": "example:1", "mounts": {"data": "/data"}}],
             "storage": [{"name": "data", "size": "1Gi"}]}
            """;

    private Specifications() {}

    /** One container, and these further fields of the specification. */
    static String with(String fields) {
        return "{\"containers\": [{\"name\": \"main\", \"image\": \"example:1\"}]"
                + (fields.isEmpty() ? "" : ", " + fields) + "}";
    }

    /** One container with these fields besides its name. */
    static String container(String fields) {
        return "{\"containers\": [{\"name\": \"main\", " + fields + "}]}";
    }
}
