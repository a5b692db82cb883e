<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ship" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="tiles.png" width="128" height="64"/>
 <tile id="0" type="space"/>
 <tile id="1" type="sea"/>
 <tile id="2" type="hull"/>
 <tile id="3" type="window"/>
 <tile id="4" type="cracked window"/>
 <tile id="5" type="porthole"/>
 <tile id="6" type="machine"/>
 <tile id="7" type="engine"/>
 <tile id="8" type="deck"/>
 <tile id="9" type="panel"/>
 <tile id="10" type="flooded"/>
 <tile id="11" type="planks"/>
 <tile id="12" type="crate"/>
 <tile id="13" type="fuse box"/>
 <tile id="14" type="door"/>
 <tile id="15" type="hatch"/>
 <tile id="16" type="ladder"/>
 <tile id="17" type="vent"/>
 <tile id="18" type="leak"/>
 <tile id="19" type="helm"/>
 <tile id="20" type="bunk"/>
 <tile id="21" type="plant"/>
 <tile id="22" type="barrel"/>
 <tile id="23" type="start"/>
</tileset>
