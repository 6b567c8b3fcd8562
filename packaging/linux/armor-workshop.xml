<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-armor-workshop">
    <comment>Armor Workshop campaign</comment>
    <sub-class-of type="text/plain"/>
    <icon name="armor-workshop"/>
    <glob pattern="*.armor.toml" weight="60"/>
  </mime-type>
</mime-info>
