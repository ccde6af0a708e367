<configuration>
  <!-- Nothing goes to the console: each sandbox copies this JVM's log into its own folder. -->
  <root level="WARN"/>
</configuration>
