<?xml version="1.0" encoding="UTF-8"?>
<archetype-descriptor xmlns="https://maven.apache.org/plugins/maven-archetype-plugin/archetype-descriptor/1.1.0"
                      name="tenon-archetype">
  <fileSets>
    <fileSet filtered="true" packaged="true" encoding="UTF-8">
      <directory>src/main/java</directory>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8">
      <directory>src/test/java</directory>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8">
      <directory/>
      <includes>
        <include>README.md</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory/>
      <includes>
        <include>.gitignore</include>
        <include>.mvn/**</include>
        <include>mvnw</include>
        <include>mvnw.cmd</include>
        <include>prompts/**</include>
      </includes>
    </fileSet>
  </fileSets>
</archetype-descriptor>
