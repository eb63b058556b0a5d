"""Original PDFs for tests that never open them."""

from app.play.campaigns import originals


def keep(gm, data, name="book.pdf"):
    with gm.campaigns.database.originals.arriving() as file:
        file.write_bytes(data)
        return originals.keep(gm.campaigns, gm.seat.campaign.id, file, name)


def read(person, original_id):
    return originals.path_of(person.campaigns, person.seat, original_id).read_bytes()


def add_book(gm, title, data):
    original_id = keep(gm, data, f"{title}.pdf")
    pages = [{"adventure": title, "title": title, "text": f"Here begins {title}."}]
    gm.do("import", pages=pages, original={"id": original_id, "pages": 1})
    return original_id


def kept_files(database):
    return sorted(file.name for file in database.originals.folder.glob("*"))
