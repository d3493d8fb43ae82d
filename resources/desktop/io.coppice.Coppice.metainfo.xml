<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.coppice.Coppice</id>
  <name>Coppice</name>
  <summary>Decision trees and CAP charts for analysts</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Open a table from a CSV file, a workbook, a SAS, SPSS or Stata file, or a database.
      Grow a decision tree, and edit it by hand while its Cumulative Accuracy Profile follows.
      Compare it with a scorecard, boosting or the rule in force, and export slides, a call list, a report or SQL.
    </p>
  </description>
  <launchable type="desktop-id">io.coppice.Coppice.desktop</launchable>
  <provides>
    <binary>coppice</binary>
    <mediatype>application/x-coppice</mediatype>
    <mediatype>text/csv</mediatype>
    <mediatype>text/tab-separated-values</mediatype>
    <mediatype>application/vnd.openxmlformats-officedocument.spreadsheetml.sheet</mediatype>
    <mediatype>application/vnd.ms-excel.sheet.macroEnabled.12</mediatype>
    <mediatype>application/vnd.ms-excel</mediatype>
    <mediatype>application/vnd.oasis.opendocument.spreadsheet</mediatype>
    <mediatype>application/x-sas-data</mediatype>
    <mediatype>application/x-spss-sav</mediatype>
    <mediatype>application/x-stata-dta</mediatype>
    <mediatype>text/x-arff</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.2.0" date="2026-12-31">
      <description>
        <p>
          Coppice now corrects raw tables, holds several models, and values decisions in money.
          It also gains an editable scorecard, CHAID, PowerPoint slides, joins and databases.
        </p>
      </description>
    </release>
    <release version="1.1.0" date="2026-12-29"/>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
