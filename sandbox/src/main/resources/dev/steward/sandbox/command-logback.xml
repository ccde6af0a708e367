<!-- No appender: the terminal is for progress, and a running sandbox adds its own log file. -->
<configuration>
  <root level="INFO"/>
</configuration>
