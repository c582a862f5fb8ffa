<?xml version="1.0" encoding="UTF-8"?>
<archetype-descriptor xmlns="https://maven.apache.org/plugins/maven-archetype-plugin/archetype-descriptor/1.1.0"
                      name="tenon-archetype">
  <requiredProperties>
    <!-- A groupId such as io.github.my-name is no Java package. -->
    <requiredProperty key="package">
      <defaultValue>${groupId.replace('-', '_')}</defaultValue>
    </requiredProperty>
  </requiredProperties>
  <fileSets>
    <fileSet filtered="true" packaged="true" encoding="UTF-8">
      <directory>src/main/java</directory>
      <includes>
        <include>*.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8">
      <directory>src/test/java</directory>
      <includes>
        <include>*.java</include>
      </includes>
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
        <include>skills/**</include>
      </includes>
    </fileSet>
  </fileSets>
</archetype-descriptor>
