import { render } from 'preact'

render(<h1>Shadowbench</h1>, document.getElementById('app')!)
