import pathlib
import re
import unittest


class Links(unittest.TestCase):
    def test_every_link_leads_somewhere(self):
        for page in pathlib.Path().glob("*.html"):
            for link in re.findall(r'(?:href|src)="([^"]+)"', page.read_text()):
                self.assertTrue(pathlib.Path(link).exists(), f"{page} links to {link}")
