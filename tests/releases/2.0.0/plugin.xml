<!-- The plugins of plugin.c beside a bundled body and sea.

     small.Total is 1 + 3 t, wheel.Omega_2 is 2 (1 - exp(-t)), and screen.Current is 0.3. -->
<Contents>
  <VARIABLES><Var Name="Level" Value="1"/></VARIABLES>
  <OBJECTS>
    <Lib LibName="environment" SimObject="Environment" Name="sea" Depth="Inf" Current="0.4, 0, 0"/>
    <Lib LibName="kept" SimObject="Tank" Name="small" Rate="1" Width="2"/>
    <Lib LibName="kept" SimObject="Tank" Name="large" Rate="2"/>
    <Lib LibName="kept" SimObject="Screen" Name="screen"/>
    <Lib LibName="kept" SimObject="Motor" Name="motor"/>
    <Lib LibName="marine_elements" SimObject="Body/Rigid" Name="wheel" Mass="10" Inertia="3, 3, 3"
         Point.hub="0, 0, 0"/>
  </OBJECTS>
  <INTERCONNECTIONS><Attach motor.Mount="wheel.hub"/></INTERCONNECTIONS>
  <INITIALIZATION><InitialCondition small.Level="$Level" wheel.Pos="-50, 0, 10"/></INITIALIZATION>
  <SIMULATION>
    <Timing TEnd="2"/>
    <Integrator Method="GeneralizedAlpha"><StepControl Step="0.01"/></Integrator>
  </SIMULATION>
  <OBSERVERS>
    <FileOutput outputFile="plugin.csv" TOutput="2"/>
    <Census outputFile="bodies.txt"/>
  </OBSERVERS>
</Contents>
